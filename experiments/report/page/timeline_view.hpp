#pragma once

#include "experiments/charts/page.hpp"
#include "experiments/report/run_profile.hpp"

namespace mpisim::report {

/// What scripts/timeline_lanes.js reads.
charts::View timeline_view(const RunProfile& profile);

}  // namespace mpisim::report
