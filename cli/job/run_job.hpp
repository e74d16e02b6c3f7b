#pragma once

#include "cli/job/job_options.hpp"
#include "simulator/launch/launch.hpp"

namespace mpisim {

/// Runs a user's job with a progress line, then gives its summary and JSON, or why it failed.
JobResult run_job(JobRequest request, const JobOptions& options);

void print_failure(JobResult result);

}  // namespace mpisim
