#pragma once

#include "cli/command_line.hpp"

namespace mpisim {

/// Prints the shell lines that make mpisim the MPI which build systems and job scripts find.
int env_command(const Arguments& arguments);

}  // namespace mpisim
