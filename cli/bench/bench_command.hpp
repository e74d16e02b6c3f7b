#pragma once

#include "cli/command_line.hpp"

namespace mpisim {

int bench_command(const Arguments& arguments);

}  // namespace mpisim
