#include "cli/job/run_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/findings/finding_sources.hpp"
#include "cli/findings/finding_text.hpp"
#include "cli/job/json_results.hpp"
#include "cli/job/progress_line.hpp"
#include "cli/job/result_file.hpp"
#include "cli/job/run_recording.hpp"
#include "cli/job/summary.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

void print_findings_and_failure(const JobResult& result) {
  print_findings(result.findings);
  const auto is_the_failure = [&](const FindingEntry& entry) {
    return entry.what == result.failure;
  };
  if (result.failure.empty() || std::ranges::any_of(result.findings, is_the_failure)) return;
  fmt::print(stderr, "mpisim: {}{}", result.failure, result.failure.ends_with('\n') ? "" : "\n");
}

}  // namespace

JobResult run_job(JobRequest request, const JobOptions& options) {
  options.collectives.apply_to(request.programs);
  request.checks = options.checks;
  std::optional<ResultFile> json_file;
  if (options.json_path) json_file.emplace(*options.json_path);
  std::optional<ResultFile> findings_file;
  if (options.findings_path) findings_file.emplace(*options.findings_path);
  if (json_file && findings_file && json_file->collides_with(*findings_file)) {
    throw InputError("--findings", "--json writes to the same place",
                     "Give each a file of its own");
  }
  RunRecording recording(request, options, {if_any(json_file), if_any(findings_file)});
  if (options.dry_run) {
    check_launch(request, Installation::of_this_command());
    return {};
  }

  recording.start(request);
  JobResult result =
      launch(request, ProgressLine("mpisim", !options.quiet && !request.debug).launch_options());
  if (result.native && result.native->is_reported_elsewhere) return result;
  if (result.native) describe_native_job(request, *result.native);
  look_up_sources(result.findings);
  print_findings_and_failure(result);
  if (findings_file) findings_file->write(json_of_findings(result));
  if (result.failure.empty() && !options.quiet) {
    fmt::print(stderr, "{}", summary_of(request, result));
  }
  const RunProfile* profile = recording.analyse(request, result);
  if (json_file && result.failure.empty()) json_file->write(json_of_run(request, result, profile));
  recording.write_files(request);
  return result;
}

void print_failure(JobResult result) {
  look_up_sources(result.findings);
  print_findings_and_failure(result);
}

}  // namespace mpisim
