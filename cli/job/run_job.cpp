#include "cli/job/run_job.hpp"

#include <fmt/core.h>

#include "cli/job/json_results.hpp"
#include "cli/job/progress_line.hpp"
#include "cli/job/result_file.hpp"
#include "cli/job/summary.hpp"

namespace mpisim {

JobResult run_job(JobRequest request, const JobOptions& options) {
  options.collectives.apply_to(request.programs);
  request.checks = options.checks;
  std::optional<ResultFile> json_file;
  if (options.json_path) json_file.emplace(*options.json_path);
  if (options.dry_run) {
    check_launch(request, Installation::of_this_command());
    return {};
  }

  JobResult result = launch(request, ProgressLine("mpisim", !options.quiet).launch_options());
  if (result.native && result.native->is_reported_elsewhere) return result;
  if (result.native) describe_native_job(request, *result.native);
  if (!result.failure.empty()) {
    print_failure(result);
    return result;
  }
  if (!options.quiet) fmt::print(stderr, "{}", summary_of(request, result));
  if (json_file) json_file->write(json_of_run(request, result));
  return result;
}

void print_failure(const JobResult& result) {
  fmt::print(stderr, "mpisim: {}{}", result.failure, result.failure.ends_with('\n') ? "" : "\n");
}

}  // namespace mpisim
