#include "simulator/system/core_tether.hpp"

#include <cerrno>

namespace mpisim {
namespace {

cpu_set_t only(int core) {
  cpu_set_t cores{};
  CPU_SET(core, &cores);
  return cores;
}

void change_policy(int from, int to) {
  const sched_param no_priority{};
  if (sched_getscheduler(0) == from) sched_setscheduler(0, to, &no_priority);
}

}  // namespace

void CoreTether::move_to(int core) {
  const int programs_errno = errno;
  untie();
  asked_for_ = core;
  if (core != no_core && sched_getaffinity(0, sizeof own_cores_, &own_cores_) == 0 &&
      CPU_ISSET(core, &own_cores_)) {
    const cpu_set_t wanted = only(core);
    is_tied_ = sched_setaffinity(0, sizeof wanted, &wanted) == 0;
    // Otherwise a woken thread preempts its waker, which must then run again just to fall asleep.
    if (is_tied_) change_policy(SCHED_OTHER, SCHED_BATCH);
  }
  errno = programs_errno;
}

void CoreTether::untie() {
  if (is_tied_) {
    const cpu_set_t ours = only(asked_for_);
    cpu_set_t current{};
    sched_getaffinity(0, sizeof current, &current);
    // A program that has chosen its own cores since keeps them.
    if (CPU_EQUAL(&current, &ours)) sched_setaffinity(0, sizeof own_cores_, &own_cores_);
    change_policy(SCHED_BATCH, SCHED_OTHER);
  }
  is_tied_ = false;
  asked_for_ = no_core;
}

void CoreTether::cut() {
  untie();
  is_cut_ = true;
}

}  // namespace mpisim
