#pragma once

#include "cli/job/result_file.hpp"
#include "experiments/report/page/run_report.hpp"

namespace mpisim {

inline void write_run_report(const RunProfile& profile, const Platform& platform,
                             const std::string& path) {
  ResultFile(path).write(run_report(profile, platform));
}

}  // namespace mpisim
