#pragma once

#include <string>

#include "experiments/report/run_profile.hpp"
#include "platforms/platform.hpp"

namespace mpisim {

/// The HTML page of `--report`, for a run on `platform`. It needs no other file and no network.
std::string run_report(const RunProfile& profile, const Platform& platform);

}  // namespace mpisim
