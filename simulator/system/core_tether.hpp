#pragma once

#include <pthread.h>
#include <sched.h>

#include <atomic>

namespace mpisim {

/// Narrows, for a while, the cores that one thread may run on: the first that asks for it. The
/// calls of other threads do nothing.
class CoreTether {
 public:
  /// Each does nothing if it would leave none of the thread's own cores, or after `cut`.
  void tie_to(int core) { ask_for({core, true}); }
  void keep_off(int core) { ask_for({core, false}); }
  bool is_tied() const { return is_tied_; }

  /// Gives the thread back the cores that it had.
  void untie();
  /// Unties for good.
  void cut();

 private:
  struct Wish {
    int core = -1;
    bool is_on_it = false;
    bool operator==(const Wish&) const = default;
  };

  void ask_for(Wish wish) {
    if (is_callers() && wish != wish_ && !is_cut_) grant(wish);
  }
  void grant(Wish wish);
  bool is_callers() const;

  std::atomic<pthread_t> thread_{};
  Wish wish_;
  bool is_tied_ = false;
  bool is_cut_ = false;
  cpu_set_t own_cores_{};
  cpu_set_t narrowed_{};
};

}  // namespace mpisim
