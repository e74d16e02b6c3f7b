#pragma once

#include "mpi_frontend/one_sided/access.hpp"
#include "mpi_frontend/one_sided/access_request.hpp"
#include "mpi_frontend/rank/rank.hpp"

// The origin's side of an access to another rank. Data below the eager limit travels in a packet,
// and the rest in bulk.

namespace mpisim {

/// The epoch must be open to `peer`. A `request` is held up until the buffers are free.
void send_access(Rank& rank, Window& window, int peer, Access access, const OriginBuffers& buffers,
                 AccessRequest* request);

void take_answer(Rank& rank, Window& window, const Arrival& answer);

}  // namespace mpisim
