#pragma once

namespace mpisim {

/// The environment variable that names the job's board to the process that runs the job.
inline constexpr const char* job_variable = "MPISIM_JOB";

}  // namespace mpisim
