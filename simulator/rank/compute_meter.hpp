#pragma once

#include <chrono>

namespace mpisim {

/// Measures the CPU time of a program's bursts of work between MPI calls.
///
/// The CPU clock is a system call, some twenty times dearer than the monotonic clock. So bursts are
/// timed by the monotonic clock, and only long ones are corrected for time spent off the CPU.
class ComputeMeter {
 public:
  using Duration = std::chrono::nanoseconds;

  /// `displaced`: other ranks have just used this core.
  void start(bool displaced);
  /// Zero for a burst too short to tell from our own cost or from refilling the caches.
  Duration stop();

  /// Keeps a wait inside MPI from being taken off the next burst.
  static void process_slept();
  /// From now on, a burst in which the process stops counts as nothing. Stepping in a debugger
  /// takes thousands of times the CPU time of the steps.
  static void leave_out_stops();

 private:
  Duration started_{};
  int cold_bursts_left_ = 0;
};

}  // namespace mpisim
