#pragma once

#include <pthread.h>

#include "simulator/hosts/process/threads/host_threads.hpp"

namespace mpisim {

/// The CPU time that one thread spends in the program. Other threads may read it too.
class ThreadMeter {
 public:
  void attach_to_caller();

  /// Leaves out all that has not been taken.
  void restart();
  /// Zero, and nothing is taken, if there is less than `least`.
  RealTime take(RealTime least);

  /// Cheap, and never less than what `take` would give.
  RealTime at_most() const { return real_now() - wall_mark_.load(std::memory_order_relaxed); }
  RealTime cpu_clock() const;

 private:
  void mark(RealTime cpu);

  clockid_t clock_{};
  RealTime cpu_mark_{};
  std::atomic<RealTime> wall_mark_{};
  RealTime left_out_{};  ///< Since the CPU mark.
};

}  // namespace mpisim
