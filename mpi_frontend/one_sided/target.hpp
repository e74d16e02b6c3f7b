#pragma once

#include "mpi_frontend/one_sided/access.hpp"
#include "mpi_frontend/rank/rank.hpp"

// The target's side of an access. Origins keep the rules of epochs, so it serves whatever comes.

namespace mpisim {

void serve_access(Rank& rank, Window& window, const Arrival& request);

/// For a rank that is its own target. The access must fit.
void serve_own_access(Rank& rank, const Window& window, const Access& access,
                      const TypedBuffer& origin);

}  // namespace mpisim
