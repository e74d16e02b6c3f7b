#include "simulator/hosts/process/channel/turns.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace mpisim {

// std::atomic's own wait and notify do not reach other processes.
void Bell::ring() {
  if (state_.exchange(rung) == slept_on) syscall(SYS_futex, &state_, FUTEX_WAKE, 1);
}

void Bell::wait() {
  const int programs_errno = errno;
  while (state_.exchange(slept_on) != rung) {
    syscall(SYS_futex, &state_, FUTEX_WAIT, slept_on, nullptr);
  }
  state_ = silent;
  errno = programs_errno;
}

}  // namespace mpisim
