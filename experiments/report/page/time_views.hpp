#pragma once

#include "experiments/charts/page.hpp"
#include "experiments/report/run_profile.hpp"

// The sums of a run's time, by each way to divide it.

namespace mpisim::report {

void add_critical_path(charts::Page& page, const RunProfile& profile);
void add_time_by_rank(charts::Page& page, const RunProfile& profile);
void add_time_by_site(charts::Page& page, const RunProfile& profile);
void add_time_by_phase(charts::Page& page, const RunProfile& profile);

}  // namespace mpisim::report
