#include "simulator/system/core_tether.hpp"

#include <cerrno>

#include "support/libc_function.hpp"

namespace mpisim {
namespace {

bool read_cores(cpu_set_t& cores) {
  static auto* const read = libc_function<decltype(sched_getaffinity)>("sched_getaffinity");
  return read(0, sizeof cores, &cores) == 0;
}

void change_policy(int from, int to) {
  const sched_param no_priority{};
  if (sched_getscheduler(0) == from) sched_setscheduler(0, to, &no_priority);
}

}  // namespace

void CoreTether::grant(Wish wish) {
  const int programs_errno = errno;
  untie();
  wish_ = wish;
  if (read_cores(own_cores_)) {
    cpu_set_t others = own_cores_;
    CPU_CLR(wish.core, &others);
    narrowed_ = others;
    if (wish.is_on_it) CPU_XOR(&narrowed_, &own_cores_, &others);
    is_tied_ = sched_setaffinity(0, sizeof narrowed_, &narrowed_) == 0;
    // Otherwise a woken thread preempts its waker, which must then run again just to fall asleep.
    if (is_tied_) change_policy(SCHED_OTHER, SCHED_BATCH);
  }
  errno = programs_errno;
}

void CoreTether::untie() {
  if (is_tied_) {
    cpu_set_t current{};
    read_cores(current);
    // A program that has chosen its own cores since keeps them.
    if (CPU_EQUAL(&current, &narrowed_)) sched_setaffinity(0, sizeof own_cores_, &own_cores_);
    change_policy(SCHED_BATCH, SCHED_OTHER);
  }
  is_tied_ = false;
  wish_ = {};
}

void CoreTether::cut() {
  untie();
  is_cut_ = true;
}

}  // namespace mpisim
