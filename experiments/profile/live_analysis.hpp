#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <thread>

#include "experiments/report/run_profile.hpp"
#include "simulator/launch/job_request.hpp"

namespace mpisim {

class RunAnalysis;
class TraceWriter;
namespace recording {
class EventReader;
}

/// Analyses one job while it runs, on a thread of its own.
class LiveAnalysis {
 public:
  /// Sets `request` up to be recorded. `trace` may be null.
  LiveAnalysis(JobRequest& request, TraceWriter* trace);
  ~LiveAnalysis();

  /// Once the job has ended. Gives nothing if no rank ever started, and throws what the analysis
  /// has.
  std::optional<RunProfile> finish(JobFacts job);
  /// After that, if there is a trace.
  void finish_trace(const RunProfile& profile);

 private:
  void read_events();
  void stop_reading();

  std::unique_ptr<recording::EventReader> events_;
  std::unique_ptr<RunAnalysis> analysis_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace mpisim
