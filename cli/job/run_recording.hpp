#pragma once

#include <memory>
#include <optional>

#include "cli/job/job_options.hpp"
#include "cli/job/result_file.hpp"
#include "experiments/report/run_profile.hpp"
#include "experiments/traces/otf2_files.hpp"
#include "simulator/launch/launch.hpp"

namespace mpisim {

class LiveAnalysis;
class SpoolFile;
class TraceWriter;

void add_report_option(CommandLine& line, JobOptions& options);
void add_trace_option(CommandLine& line, JobOptions& options);

/// What `--report` and `--trace` add to a job. Without them it does nothing.
class RunRecording {
 public:
  /// Throws InputError if a file cannot be written, or is needed for something else: by the job, or
  /// as one of `other_results`, which may be null.
  RunRecording(const JobRequest& request, const JobOptions& options,
               const std::vector<const ResultFile*>& other_results);
  ~RunRecording();

  /// Just before the launch.
  void start(JobRequest& request);
  /// After it, however it ended. Null if nothing was recorded.
  const RunProfile* analyse(const JobRequest& request, const JobResult& result);
  void write_files(const JobRequest& request);

 private:
  void open_trace(const std::string& path);
  void refuse_to_replace(const std::string& input) const;

  const JobOptions& options_;
  std::optional<ResultFile> report_file_;
  std::optional<ResultFile> trace_file_;
  std::optional<Otf2Files> otf2_files_;
  std::unique_ptr<SpoolFile> trace_text_;
  std::unique_ptr<TraceWriter> trace_;
  std::unique_ptr<LiveAnalysis> analysis_;
  std::optional<RunProfile> profile_;
};

}  // namespace mpisim
