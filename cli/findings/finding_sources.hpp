#pragma once

#include <vector>

#include "simulator/diagnosis/finding_entry.hpp"

namespace mpisim {

/// Gives each frame its source, and leaves in a backtrace what the user can act on: the program's
/// own frames, inlined ones too, and the functions of the system's libraries that it called.
void look_up_sources(std::vector<FindingEntry>& entries);

}  // namespace mpisim
