#pragma once

#include "cli/command_line.hpp"

namespace mpisim {

int run_command(const Arguments& arguments);

}  // namespace mpisim
