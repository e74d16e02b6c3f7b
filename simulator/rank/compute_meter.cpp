#include "simulator/rank/compute_meter.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "simulator/system/host_clock.hpp"
#include "support/libc_function.hpp"

namespace mpisim {
namespace {

using namespace std::chrono_literals;
using Duration = ComputeMeter::Duration;

// Estimates, from bursts with no work in them: see docs/model.md.
constexpr Duration shortest_warm_burst = 200ns;
constexpr Duration shortest_cold_burst = 2us;
/// Each call of a round of an exchange touches pages of its own for the first time.
constexpr int cold_bursts = 16;
constexpr Duration long_burst = 10us;
constexpr Duration sample_lifetime = 200us;

/// Both clocks at one recent moment. It describes the process, so fibers share it.
struct Sample {
  Duration wall{};
  Duration processor{};
  long stops = 0;  ///< Counted only under a debugger.
} latest_sample;

/// Some calls, such as the rest of MPI_Init, wait for the scheduler without stopping the meter.
bool is_in_burst = false;

bool is_debugged = false;

Sample take_sample() {
  rusage usage{};
  if (is_debugged) {
    // The program's getrusage reads the simulated clock, which would stop and start the meter.
    static auto* const read_usage = libc_function<decltype(getrusage)>("getrusage");
    read_usage(RUSAGE_THREAD, &usage);
  }
  const Duration processor = host_clock(CLOCK_PROCESS_CPUTIME_ID);
  return {host_clock(CLOCK_MONOTONIC), processor, usage.ru_nvcsw};
}

}  // namespace

void ComputeMeter::start(bool displaced) {
  is_in_burst = true;
  cold_bursts_left_ = displaced ? cold_bursts : std::max(0, cold_bursts_left_ - 1);
  started_ = host_clock(CLOCK_MONOTONIC);
  if (started_ - latest_sample.wall > sample_lifetime) {
    latest_sample = take_sample();
    started_ = latest_sample.wall;
  }
}

Duration ComputeMeter::stop() {
  is_in_burst = false;
  Duration burst = host_clock(CLOCK_MONOTONIC) - started_;
  if (burst >= long_burst) {
    const Sample before = std::exchange(latest_sample, take_sample());
    if (latest_sample.stops != before.stops) return Duration::zero();
    const Duration off_processor =
        (latest_sample.wall - before.wall) - (latest_sample.processor - before.processor);
    burst -= std::max(off_processor, Duration::zero());
  }
  const Duration shortest = cold_bursts_left_ > 0 ? shortest_cold_burst : shortest_warm_burst;
  return burst < shortest ? Duration::zero() : burst;
}

void ComputeMeter::leave_out_stops() { is_debugged = true; }

void ComputeMeter::process_slept() {
  if (!is_in_burst) latest_sample = {};
}

}  // namespace mpisim
