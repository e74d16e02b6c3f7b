// Waits for other threads take real time, but a rank works out their deadlines on simulated clocks.
#include <pthread.h>
#include <semaphore.h>

#include <algorithm>
#include <cerrno>

#include "runtime/libc/conversions.hpp"
#include "simulator/system/host_clock.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

namespace {

/// Calls `wait`, which gives an error number, with a real deadline that is as far off as the given
/// one. If it times out, that much simulated time passes too.
template <class Wait>
int wait_really(clockid_t clock, const timespec* deadline, const Wait& wait) {
  const auto kind = kind_of(clock);
  const auto now = kind ? simulated_clock(*kind) : std::nullopt;
  if (!now || deadline->tv_nsec < 0 || deadline->tv_nsec >= 1'000'000'000) return wait(deadline);
  const timespec start = to_timespec(*now);
  const double seconds = static_cast<double>(deadline->tv_sec) - start.tv_sec +
                         1e-9 * (deadline->tv_nsec - start.tv_nsec);
  const Time left = from_seconds(std::max(seconds, 0.0));
  const timespec real_deadline =
      to_timespec(host_clock(clock) + std::chrono::ceil<std::chrono::nanoseconds>(left));
  const int error = wait(&real_deadline);
  if (error == ETIMEDOUT) simulated_sleep(left + std::chrono::nanoseconds(1));
  return error;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* deadline) {
  static auto* const real =
      next_function<decltype(pthread_cond_clockwait)>("pthread_cond_clockwait");
  return wait_really(clock, deadline,
                     [&](const timespec* end) { return real(condition, mutex, clock, end); });
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* deadline) {
  // A condition does not tell its clock, but no machine has been up since the year 2001.
  constexpr time_t year_2001 = 1'000'000'000;
  const clockid_t clock = deadline->tv_sec > year_2001 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  return pthread_cond_clockwait(condition, mutex, clock, deadline);
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                            const timespec* deadline) noexcept {
  static auto* const real =
      next_function<decltype(pthread_mutex_clocklock)>("pthread_mutex_clocklock");
  return wait_really(clock, deadline, [&](const timespec* end) { return real(mutex, clock, end); });
}

int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* deadline) noexcept {
  return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, deadline);
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
  static auto* const real = next_function<decltype(sem_clockwait)>("sem_clockwait");
  const int error = wait_really(clock, deadline, [&](const timespec* end) {
    return real(semaphore, clock, end) == 0 ? 0 : errno;
  });
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, deadline);
}

}  // extern "C"
#pragma GCC visibility pop
