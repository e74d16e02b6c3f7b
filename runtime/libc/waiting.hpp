#pragma once

#include <cerrno>
#include <climits>

#include "runtime/libc/conversions.hpp"
#include "runtime/libc/next.hpp"
#include "runtime/rank_threads.hpp"
#include "simulator/system/host_clock.hpp"

namespace mpisim {

/// Null where waits are libc's own: outside a rank with threads, and in the scheduler itself.
inline ThreadScheduler* simulated_threads() {
  ThreadScheduler* threads = current_threads;
  return threads != nullptr && threads->serves_caller() ? threads : nullptr;
}

/// Comes before a thread takes something from others, or gives it up.
inline void settle_if_due(bool holds_lock = false) {
  if (ThreadScheduler* threads = simulated_threads()) threads->settle_if_due(holds_lock);
}

/// Comes before a thread wakes those that wait for `object`, who must not start too early.
inline void settle_for_waiters(const void* object) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr) return;
  return threads->may_have_waiters(object) ? threads->settle() : threads->settle_if_due(true);
}

inline int wake_waiters(const void* object, int most = INT_MAX) {
  ThreadScheduler* threads = current_threads;
  return threads != nullptr && threads->may_have_waiters(object) ? threads->wake(object, most) : 0;
}

inline bool is_valid_deadline(const timespec& time) {
  return time.tv_nsec >= 0 && time.tv_nsec < 1'000'000'000;
}

/// `forever`, beyond what a simulation can reach.
inline Time to_duration(const timespec& time) {
  if (time.tv_sec >= end_of_time / std::chrono::seconds(1)) return forever;
  if (time.tv_sec < 0) return {};
  return std::max(Time::zero(),
                  Time(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec)));
}

/// A moment on one of the program's clocks.
struct Deadline {
  clockid_t clock = CLOCK_REALTIME;
  const timespec* time = nullptr;  ///< Null for none.

  bool is_valid() const { return time == nullptr || (is_valid_deadline(*time) && kind_of(clock)); }

  Time left() const {
    if (time == nullptr) return forever;
    timespec now{};
    clock_gettime(clock, &now);
    if (time->tv_sec < now.tv_sec) return {};
    return to_duration({time->tv_sec - now.tv_sec, time->tv_nsec - now.tv_nsec});
  }
};

/// For a wait that no ThreadScheduler sees. Calls `wait`, which gives an error number, with a real
/// deadline as far off as the given one, or with none to spare if nobody could end the wait. If it
/// times out, simulated time passes too.
template <class Wait>
int wait_really(const Deadline& deadline, bool is_private, const Wait& wait) {
  if (!is_simulated_thread() || !deadline.is_valid()) return wait(deadline.time);
  const Time left = deadline.left();
  const bool is_in_vain = is_private && simulated_rank_has_one_thread() && left != forever;
  const auto real_left = std::chrono::ceil<std::chrono::nanoseconds>(std::min(left, end_of_time));
  const timespec real_deadline =
      to_timespec(host_clock(deadline.clock) + (is_in_vain ? real_left.zero() : real_left));
  const int error = wait(&real_deadline);
  if (error == ETIMEDOUT) simulated_sleep(deadline.left() + std::chrono::nanoseconds(1));
  return error;
}

/// Repeats `attempt` whenever `wait.object` is woken, until it gives something other than EBUSY.
/// Gives that, or ETIMEDOUT, or EINTR.
template <class Attempt>
int acquire(ThreadScheduler& threads, ThreadWait wait, const Deadline& deadline,
            const Attempt& attempt) {
  int error = EBUSY;
  wait.last_try = [&] { return (error = attempt()) != EBUSY; };
  do {
    wait.timeout = deadline.left();
    const WaitEnd end = threads.wait(wait);
    if (end == WaitEnd::timeout) return ETIMEDOUT;
    if (end == WaitEnd::signal) return EINTR;
    if (end == WaitEnd::cancellation) pthread_testcancel();
  } while (error == EBUSY && (error = attempt()) == EBUSY);
  return error;
}

}  // namespace mpisim
