#pragma once

#include "cli/command_line.hpp"

namespace mpisim {

/// `mpisim run` in the words of the MPI standard, MPICH and MS-MPI.
int mpiexec_command(const Arguments& arguments);

}  // namespace mpisim
