#pragma once

#include "mpi_frontend/one_sided/access.hpp"
#include "mpi_frontend/rank/rank.hpp"

// The origin's side of an access to another rank. Data below the eager limit travels in a packet,
// and the rest in bulk.

namespace mpisim {

/// The epoch must be open to `peer`.
void send_access(Rank& rank, Window& window, int peer, Access access, const TypedBuffer& data);

void take_answer(Rank& rank, Window& window, const Arrival& answer);

}  // namespace mpisim
