// Condition variables, semaphores and barriers.
#include <pthread.h>
#include <semaphore.h>

#include <cstring>

#include "runtime/libc/locks.hpp"
#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

// Neither kind of object has a call that tells its attributes. The places are glibc's.

bool is_private(const pthread_cond_t& condition) { return (condition.__data.__wrefs & 1) == 0; }

clockid_t clock_of(const pthread_cond_t& condition) {
  return (condition.__data.__wrefs & 2) != 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

bool is_private(const sem_t& semaphore) {
  int futex_kind = 0;
  std::memcpy(&futex_kind, semaphore.__size + sizeof(std::uint64_t), sizeof futex_kind);
  return futex_kind == 0;
}

std::optional<int> wait_among_threads(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                      const Deadline& deadline) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr || !is_private(*condition) || !deadline.is_valid()) return std::nullopt;
  threads->settle_if_due(true);
  int error = 0;
  const WaitEnd end =
      threads->wait({.name = "pthread_cond_wait",
                     .object = condition,
                     .timeout = deadline.left(),
                     .last_try = [&] { return (error = unlock_quietly(mutex)) != 0; },
                     .unlocked = mutex,
                     .can_be_cancelled = true});
  if (error == 0) error = pthread_mutex_lock(mutex);
  if (end == WaitEnd::cancellation) pthread_testcancel();
  return error == 0 && end == WaitEnd::timeout ? ETIMEDOUT : error;
}

std::optional<int> wait_among_threads(sem_t* semaphore, const Deadline& deadline) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr || !is_private(*semaphore) || !deadline.is_valid()) return std::nullopt;
  threads->settle_if_due();
  const auto attempt = [semaphore] { return sem_trywait(semaphore) == 0 ? 0 : EBUSY; };
  if (attempt() == 0) return 0;
  // A signal handler's post cannot always wake.
  const auto is_posted = [semaphore] {
    int value = 0;
    return sem_getvalue(semaphore, &value) == 0 && value > 0;
  };
  return acquire(*threads,
                 {.name = "sem_wait",
                  .object = semaphore,
                  .is_over = is_posted,
                  .can_be_cancelled = true,
                  .ends_at_signal = true},
                 deadline, attempt);
}

int as_status(int error) {
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  static constexpr Next<int(pthread_cond_t*, pthread_mutex_t*), "pthread_cond_wait"> real;
  const auto error = wait_among_threads(condition, mutex, {});
  return error ? *error : real(condition, mutex);
}

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* time) {
  static constexpr Next<int(pthread_cond_t*, pthread_mutex_t*, clockid_t, const timespec*),
                        "pthread_cond_clockwait">
      real;
  if (const auto error = wait_among_threads(condition, mutex, {clock, time})) return *error;
  return wait_really({clock, time}, is_private(*condition),
                     [&](const timespec* end) { return real(condition, mutex, clock, end); });
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* time) {
  return pthread_cond_clockwait(condition, mutex, clock_of(*condition), time);
}

int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  static constexpr Next<int(pthread_cond_t*), "pthread_cond_signal"> real;
  settle_for_waiters(condition);
  // A thread that is woken may destroy the condition at once.
  const int error = real(condition);
  wake_waiters(condition, 1);
  return error;
}

int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  static constexpr Next<int(pthread_cond_t*), "pthread_cond_broadcast"> real;
  settle_for_waiters(condition);
  const int error = real(condition);
  wake_waiters(condition);
  return error;
}

int sem_wait(sem_t* semaphore) {
  static constexpr Next<int(sem_t*), "sem_wait"> real;
  const auto error = wait_among_threads(semaphore, {});
  return error ? as_status(*error) : real(semaphore);
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  static constexpr Next<int(sem_t*, clockid_t, const timespec*), "sem_clockwait"> real;
  if (const auto error = wait_among_threads(semaphore, {clock, time})) return as_status(*error);
  return as_status(wait_really({clock, time}, is_private(*semaphore), [&](const timespec* end) {
    return real(semaphore, clock, end) == 0 ? 0 : errno;
  }));
}

int sem_timedwait(sem_t* semaphore, const timespec* time) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

int sem_post(sem_t* semaphore) noexcept {
  static constexpr Next<int(sem_t*), "sem_post"> real;
  settle_for_waiters(semaphore);
  const int status = real(semaphore);
  wake_waiters(semaphore);
  return status;
}

int pthread_barrier_wait(pthread_barrier_t* barrier) noexcept {
  static constexpr Next<int(pthread_barrier_t*), "pthread_barrier_wait"> real;
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr) return real(barrier);
  threads->arrive(barrier);
  const int result = real(barrier);
  threads->depart(false);
  return result;
}

}  // extern "C"
#pragma GCC visibility pop
