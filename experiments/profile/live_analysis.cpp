#include "experiments/profile/live_analysis.hpp"

#include <csignal>

#include "experiments/profile/run_analysis.hpp"

namespace mpisim {

LiveAnalysis::LiveAnalysis(JobRequest& request, TraceWriter* trace)
    : events_(std::make_unique<recording::EventReader>()),
      analysis_(std::make_unique<RunAnalysis>(trace)) {
  request.recording_depth = trace != nullptr ? trace->depth() : recording::Depth::profile;
  request.recording_path = events_->path();
  // The thread inherits this mask, and so leaves all signals to the job's supervisor.
  sigset_t all;
  sigset_t former;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &former);
  thread_ = std::thread(&LiveAnalysis::read_events, this);
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
}

LiveAnalysis::~LiveAnalysis() { stop_reading(); }

// It goes on reading after a failure, or the job would wait for ever.
void LiveAnalysis::read_events() {
  events_->read([this](recording::Body chunk) {
    try {
      if (!failure_) analysis_->read(chunk);
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  });
}

void LiveAnalysis::stop_reading() {
  if (!thread_.joinable()) return;
  events_->close();
  thread_.join();
}

std::optional<RunProfile> LiveAnalysis::finish(JobFacts job) {
  stop_reading();
  if (failure_) std::rethrow_exception(failure_);
  if (!analysis_->has_ranks()) return std::nullopt;
  RunProfile profile{std::move(job)};
  analysis_->finish(profile);
  return profile;
}

void LiveAnalysis::finish_trace(const RunProfile& profile) { analysis_->finish_trace(profile); }

}  // namespace mpisim
