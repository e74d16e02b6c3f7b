#pragma once

#include <string>
#include <vector>

#include "experiments/report/page/network_views.hpp"
#include "experiments/report/run_profile.hpp"

namespace mpisim::report {

/// A few sentences on what limits the run, the main one first. `busiest` is in descending order.
std::vector<std::string> limits_of(const RunProfile& profile,
                                   const std::vector<LoadedPart>& busiest);

}  // namespace mpisim::report
