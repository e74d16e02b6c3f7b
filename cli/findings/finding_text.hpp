#pragma once

#include <string>
#include <vector>

#include "simulator/diagnosis/finding_entry.hpp"

namespace mpisim {

/// One entry, in lines for a terminal. Its sources must have been looked up.
std::string text_of(const FindingEntry& entry);

/// On standard error: the first of those found along the way, and then the fatal one.
void print_findings(const std::vector<FindingEntry>& entries);
/// For one that cannot wait for the job's end. It looks up the sources itself.
void print_urgent_finding(const FindingEntry& entry);

}  // namespace mpisim
