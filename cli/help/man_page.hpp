#pragma once

#include <string>
#include <vector>

#include "cli/help/command_help.hpp"

namespace mpisim {

/// mpisim(1), in the macros of man(7).
std::string man_page(const CommandHelp& overview, const std::vector<CommandHelp>& commands);

}  // namespace mpisim
