#pragma once

#include "mpi_frontend/messaging/transfer.hpp"
#include "mpi_frontend/world/stall.hpp"

// A wait is put into words by whatever it consists of. While a rank is asked about a stall, those
// parts also say whom they need. At other times these functions do nothing.

namespace mpisim {

void note_need(Rank& rank, Need::Kind kind, const Endpoint& other, const CallSite& started_by = {});
/// After the needs of a nonblocking collective.
void note_start_of_collective(Rank& rank, const CallSite& started_by);
void note_window_need(Rank& rank, RankId peer);

}  // namespace mpisim
