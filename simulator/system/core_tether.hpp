#pragma once

#include <sched.h>

namespace mpisim {

/// Ties the calling thread to one core for a while.
///
/// The processes of a job take turns, so one core is enough for all, and passing the turn is then a
/// plain context switch. Left alone, Linux wakes each on another, idle core, which costs far more.
class CoreTether {
 public:
  static constexpr int no_core = -1;

  /// Does nothing if the thread may not run on `core`, or after `cut`.
  void tie_to(int core) {
    if (core != asked_for_ && !is_cut_) move_to(core);
  }
  /// Gives the thread back the cores that it had.
  void untie();
  /// Unties for good.
  void cut();

 private:
  void move_to(int core);

  int asked_for_ = no_core;
  bool is_tied_ = false;
  bool is_cut_ = false;
  cpu_set_t own_cores_{};
};

}  // namespace mpisim
