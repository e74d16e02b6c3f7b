#include "simulator/hosts/process/channel/turns.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "simulator/system/host_clock.hpp"

namespace mpisim {

// std::atomic's own wait and notify do not reach other processes.
void Bell::ring() {
  if (state_.exchange(rung) == slept_on) syscall(SYS_futex, &state_, FUTEX_WAKE, 1);
}

// Waking a process costs several times more than the simulation of a message, so a waiter first
// watches the bell. That is a loss when its turn is far off, or when other work wants the core, so
// each failure doubles the number of waits that go straight to sleep.
void Bell::wait() {
  constexpr int longest_back_off = 4096;
  const int programs_errno = errno;
  if (waits_before_watching_ > 0) {
    --waits_before_watching_;
    sleep();
  } else if (watch()) {
    back_off_ = std::max(0, back_off_ - 1);
  } else {
    waits_before_watching_ = back_off_ = std::min(2 * back_off_ + 1, longest_back_off);
    sleep();
  }
  state_ = silent;
  errno = programs_errno;
}

bool Bell::watch() {
  constexpr auto patience = std::chrono::microseconds(100);
  const auto deadline = host_clock(CLOCK_MONOTONIC) + patience;
  while (state_ != rung) {
    sched_yield();
    if (host_clock(CLOCK_MONOTONIC) > deadline) return false;
  }
  return true;
}

void Bell::sleep() {
  while (state_.exchange(slept_on) != rung) {
    syscall(SYS_futex, &state_, FUTEX_WAIT, slept_on, nullptr);
  }
}

}  // namespace mpisim
