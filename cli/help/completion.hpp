#pragma once

#include <string>
#include <vector>

#include "cli/help/command_help.hpp"

namespace mpisim {

/// What the shells' scripts beside this file ask for. `words` follow "mpisim", and the last is the
/// one being typed. The first line of the answer is what the shell is to add by itself: "files",
/// "folders", "programs" or "nothing". Each further line is a word, a tab and a description. Where
/// the last word is `--option=value`, the answer is for the value.
std::string completions(const CommandHelp& overview, const std::vector<CommandHelp>& commands,
                        const std::vector<std::string>& words);

}  // namespace mpisim
