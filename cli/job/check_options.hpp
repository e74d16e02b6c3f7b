#pragma once

#include "cli/command_line.hpp"
#include "mpi_frontend/world/check_settings.hpp"

namespace mpisim {

/// --check, --buffering and --shuffle.
void add_check_options(CommandLine& line, CheckSettings& settings);

}  // namespace mpisim
