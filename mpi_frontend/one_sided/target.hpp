#pragma once

#include "mpi_frontend/one_sided/access.hpp"
#include "mpi_frontend/rank/rank.hpp"

// The target's side of an access. Origins keep the rules of epochs, so it serves whatever comes.

namespace mpisim {

void serve_access(Rank& rank, Window& window, const Arrival& request);

/// For an origin that can reach the target's `memory` itself. The access must fit.
void access_directly(Rank& rank, const Window& window, const WindowMemory& memory,
                     const Access& access, const OriginBuffers& buffers);

}  // namespace mpisim
