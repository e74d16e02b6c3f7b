#pragma once

#include <functional>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim::fortran {

/// Runs `work` as the local call of that name, and gives its error code. An error goes to the
/// handler of `owner`: Fortran's handle of a communicator, a window or a file.
int as_local_call(const char* name, int owner, const std::function<void(Rank&)>& work);

}  // namespace mpisim::fortran
