#pragma once

#include <chrono>

#include "simulator/system/core_tether.hpp"

namespace mpisim {

/// Which cores of the host a job of processes uses.
///
/// Ranks take turns, so they all stay on one core: waking a process on another costs far more than
/// a context switch. The scheduler is quickest apart from them, watching for its turn on a core of
/// its own. If it has to queue for that core, the host is busy, and it joins the ranks for a while.
class CorePlan {
 public:
  /// Moves the scheduler to where it should be.
  void before_turn();
  /// A child inherits our cores, and OpenMP counts them as it loads.
  void before_starting_child() { tether_.untie(); }

  int ranks_core() const { return ranks_core_; }
  bool is_scheduler_apart() const { return rounds_together_ == 0 && tether_.is_tied(); }

 private:
  struct Times {
    std::chrono::nanoseconds wall{};
    std::chrono::nanoseconds queued{};

    static Times now();
  };

  void end_round();

  CoreTether tether_;
  int ranks_core_ = sched_getcpu();
  bool is_looking_for_core_ = false;
  int turns_ = 0;
  int rounds_together_ = 0;
  int back_off_ = 1;
  Times round_start_ = Times::now();
};

}  // namespace mpisim
