#pragma once

#include <cstdint>
#include <string>

#include "simulator/launch/launch.hpp"

namespace mpisim {

/// The few lines that follow a run.
std::string summary_of(const JobRequest& request, const JobResult& result);

/// As in "16 ranks on 4 nodes".
std::string describe(const Placement& placement);

/// As in "1 rank" and "12,000 messages".
std::string counted(std::uint64_t count, const std::string& noun);

}  // namespace mpisim
