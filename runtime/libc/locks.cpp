// Mutexes and their kin. They keep libc's state and libc's quick path, but in a rank with threads
// whoever finds one taken waits in the scheduler. Those that processes share stay libc's own.
#include <pthread.h>
#include <unistd.h>

#include "runtime/libc/locks.hpp"
#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

constexpr Next<int(pthread_mutex_t*), "pthread_mutex_trylock"> real_try_mutex;
constexpr Next<int(pthread_mutex_t*), "pthread_mutex_unlock"> real_unlock_mutex;

/// Null if the mutex is taken, and libc has to see to it.
std::optional<int> lock_among_threads(pthread_mutex_t* mutex, const Deadline& deadline) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr || !is_plain(*mutex)) return std::nullopt;
  threads->settle_if_due();
  const auto attempt = [mutex] { return real_try_mutex(mutex); };
  if (const int error = attempt(); error != EBUSY) return error;
  const bool checks_owner = (mutex->__data.__kind & 3) == PTHREAD_MUTEX_ERRORCHECK;
  if (!deadline.is_valid() || (checks_owner && mutex->__data.__owner == gettid())) return {};
  // libc unlocks it without a word when it waits for a condition that processes share.
  const auto is_free = [mutex] { return std::atomic_ref(mutex->__data.__lock) == 0; };
  return acquire(*threads, {.name = "pthread_mutex_lock", .object = mutex, .is_over = is_free},
                 deadline, attempt);
}

using LockCall = int(pthread_rwlock_t*);
using TimedLockCall = int(pthread_rwlock_t*, clockid_t, const timespec*);
constexpr Next<LockCall, "pthread_rwlock_tryrdlock"> real_try_reading;
constexpr Next<LockCall, "pthread_rwlock_trywrlock"> real_try_writing;

std::optional<int> lock_among_threads(pthread_rwlock_t* lock, const auto& try_lock,
                                      const Deadline& deadline) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr || lock->__data.__shared != 0) return std::nullopt;
  threads->settle_if_due();
  const auto attempt = [&] { return try_lock(lock); };
  if (const int error = attempt(); error != EBUSY) return error;
  if (!deadline.is_valid() || lock->__data.__cur_writer == gettid()) return std::nullopt;
  return acquire(*threads, {.name = "pthread_rwlock", .object = lock}, deadline, attempt);
}

int lock_until(pthread_rwlock_t* lock, const auto& try_lock, const auto& real,
               const Deadline& deadline) {
  if (const auto error = lock_among_threads(lock, try_lock, deadline)) return *error;
  return wait_really(deadline, lock->__data.__shared == 0,
                     [&](const timespec* end) { return real(lock, deadline.clock, end); });
}

}  // namespace

int mpisim::unlock_quietly(pthread_mutex_t* mutex) { return real_unlock_mutex(mutex); }

#pragma GCC visibility push(default)
extern "C" {

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  static constexpr Next<int(pthread_mutex_t*), "pthread_mutex_lock"> real;
  if (current_threads == nullptr) return real(mutex);
  const auto error = lock_among_threads(mutex, {});
  return error ? *error : real(mutex);
}

int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept {
  settle_if_due();
  return real_try_mutex(mutex);
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                            const timespec* time) noexcept {
  static constexpr Next<int(pthread_mutex_t*, clockid_t, const timespec*),
                        "pthread_mutex_clocklock">
      real;
  if (const auto error = lock_among_threads(mutex, {clock, time})) return *error;
  return wait_really({clock, time}, is_plain(*mutex),
                     [&](const timespec* end) { return real(mutex, clock, end); });
}

int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* time) noexcept {
  return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  if (current_threads == nullptr) return real_unlock_mutex(mutex);
  settle_if_due(true);
  const int error = real_unlock_mutex(mutex);
  wake_waiters(mutex, 1);
  return error;
}

int pthread_rwlock_rdlock(pthread_rwlock_t* lock) noexcept {
  static constexpr Next<LockCall, "pthread_rwlock_rdlock"> real;
  const auto error = lock_among_threads(lock, real_try_reading, {});
  return error ? *error : real(lock);
}

int pthread_rwlock_wrlock(pthread_rwlock_t* lock) noexcept {
  static constexpr Next<LockCall, "pthread_rwlock_wrlock"> real;
  const auto error = lock_among_threads(lock, real_try_writing, {});
  return error ? *error : real(lock);
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t* lock, clockid_t clock,
                               const timespec* time) noexcept {
  static constexpr Next<TimedLockCall, "pthread_rwlock_clockrdlock"> real;
  return lock_until(lock, real_try_reading, real, {clock, time});
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t* lock, clockid_t clock,
                               const timespec* time) noexcept {
  static constexpr Next<TimedLockCall, "pthread_rwlock_clockwrlock"> real;
  return lock_until(lock, real_try_writing, real, {clock, time});
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t* lock, const timespec* time) noexcept {
  return pthread_rwlock_clockrdlock(lock, CLOCK_REALTIME, time);
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t* lock, const timespec* time) noexcept {
  return pthread_rwlock_clockwrlock(lock, CLOCK_REALTIME, time);
}

int pthread_rwlock_unlock(pthread_rwlock_t* lock) noexcept {
  static constexpr Next<LockCall, "pthread_rwlock_unlock"> real;
  settle_if_due(true);
  const int error = real(lock);
  wake_waiters(lock);
  return error;
}

// A spin lock does not tell whether processes share it, so it is polled.
int pthread_spin_lock(pthread_spinlock_t* lock) noexcept {
  static constexpr Next<int(pthread_spinlock_t*), "pthread_spin_lock"> real;
  if (simulated_threads() == nullptr) return real(lock);
  settle_if_due();
  while (pthread_spin_trylock(lock) != 0) sched_yield();
  return 0;
}

int pthread_spin_unlock(pthread_spinlock_t* lock) noexcept {
  static constexpr Next<int(pthread_spinlock_t*), "pthread_spin_unlock"> real;
  settle_if_due(true);
  return real(lock);
}

}  // extern "C"
#pragma GCC visibility pop
