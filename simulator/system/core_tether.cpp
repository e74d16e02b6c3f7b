#include "simulator/system/core_tether.hpp"

#include <cerrno>

#include "support/libc_function.hpp"

namespace mpisim {
namespace {

bool read_cores(cpu_set_t& cores) {
  static auto* const read = libc_function<decltype(sched_getaffinity)>("sched_getaffinity");
  return read(0, sizeof cores, &cores) == 0;
}

bool write_cores(const cpu_set_t& cores) {
  static auto* const write = libc_function<decltype(sched_setaffinity)>("sched_setaffinity");
  return write(0, sizeof cores, &cores) == 0;
}

void change_policy(int from, int to) {
  const sched_param no_priority{};
  if (sched_getscheduler(0) == from) sched_setscheduler(0, to, &no_priority);
}

}  // namespace

bool CoreTether::is_callers() const {
  const pthread_t thread = thread_.load(std::memory_order_relaxed);
  return thread == pthread_t() || pthread_equal(thread, pthread_self()) != 0;
}

void CoreTether::grant(Wish wish) {
  thread_ = pthread_self();
  const int programs_errno = errno;
  untie();
  wish_ = wish;
  if (read_cores(own_cores_)) {
    cpu_set_t others = own_cores_;
    CPU_CLR(wish.core, &others);
    narrowed_ = others;
    if (wish.is_on_it) CPU_XOR(&narrowed_, &own_cores_, &others);
    is_tied_ = write_cores(narrowed_);
    // Otherwise a woken thread preempts its waker, which must then run again just to fall asleep.
    if (is_tied_) change_policy(SCHED_OTHER, SCHED_BATCH);
  }
  errno = programs_errno;
}

void CoreTether::untie() {
  if (!is_callers()) return;
  if (is_tied_) {
    cpu_set_t current{};
    read_cores(current);
    // A program that has chosen its own cores since keeps them.
    if (CPU_EQUAL(&current, &narrowed_)) write_cores(own_cores_);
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
