// The lives of a rank's threads, as POSIX spells them and as C11 does.
#include <pthread.h>
#include <sched.h>
#include <threads.h>
#include <unistd.h>

#include <memory>

#include "runtime/libc/openmp_runtime.hpp"
#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

struct ThreadStart {
  void* (*body)(void*);
  void* argument;
  RankThread* thread;
};

void* begin_thread(void* start) {
  const ThreadStart copy = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(start));
  current_threads->begin_thread(*copy.thread);
  return copy.body(copy.argument);
}

/// False after a timeout.
bool await_end(ThreadScheduler& threads, pthread_t thread, const Deadline& deadline) {
  for (;;) {
    const WaitEnd end = threads.await_end(thread, deadline.left());
    if (end != WaitEnd::cancellation) return end != WaitEnd::timeout;
    pthread_testcancel();
  }
}

int as_c11_result(int error) {
  if (error == ETIMEDOUT) return thrd_timedout;
  if (error == EBUSY) return thrd_busy;
  return error == 0 ? thrd_success : thrd_error;
}

// glibc's C11 types are its POSIX ones, but its functions do not pass through ours.
pthread_mutex_t* posix(mtx_t* mutex) { return reinterpret_cast<pthread_mutex_t*>(mutex); }
pthread_cond_t* posix(cnd_t* condition) { return reinterpret_cast<pthread_cond_t*>(condition); }

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                   void* argument) noexcept {
  static constexpr Next<int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*),
                        "pthread_create">
      real;
  expect_simulated_thread();
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr) return real(thread, attributes, body, argument);
  const auto [newcomer, number] = threads->announce_thread();
  use_all_cores_this_turn();
  auto* start = new (std::nothrow) ThreadStart{body, argument, newcomer};
  const int error = start != nullptr ? real(thread, attributes, begin_thread, start) : EAGAIN;
  if (error != 0) delete start;
  threads->note_creation(number, error == 0 ? std::optional(*thread) : std::nullopt);
  return error;
}

int pthread_join(pthread_t thread, void** result) {
  static constexpr Next<int(pthread_t, void**), "pthread_join"> real;
  if (ThreadScheduler* threads = simulated_threads()) await_end(*threads, thread, {});
  return real(thread, result);
}

int pthread_clockjoin_np(pthread_t thread, void** result, clockid_t clock, const timespec* time) {
  static constexpr Next<int(pthread_t, void**, clockid_t, const timespec*), "pthread_clockjoin_np">
      real;
  const Deadline deadline{clock, time};
  ThreadScheduler* threads = simulated_threads();
  if (threads != nullptr && deadline.is_valid()) {
    return await_end(*threads, thread, deadline) ? real(thread, result, clock, nullptr) : ETIMEDOUT;
  }
  const auto join_until = [&](const timespec* end) { return real(thread, result, clock, end); };
  return time != nullptr ? wait_really(deadline, false, join_until) : join_until(nullptr);
}

int pthread_timedjoin_np(pthread_t thread, void** result, const timespec* time) {
  return pthread_clockjoin_np(thread, result, CLOCK_REALTIME, time);
}

int pthread_cancel(pthread_t thread) {
  static constexpr Next<int(pthread_t), "pthread_cancel"> real;
  ThreadScheduler* threads = simulated_threads();
  if (threads != nullptr) threads->settle();
  const int error = real(thread);
  if (threads != nullptr && error == 0) threads->note_cancellation(thread);
  return error;
}

int sched_yield() noexcept {
  static constexpr Next<int(), "sched_yield"> real;
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr || !threads->is_attached()) return real();
  note_yield(*threads);
  threads->wait({.name = "sched_yield", .timeout = Time::zero()});
  return 0;
}

void _exit(int status) {
  static constexpr Next<void(int), "_exit"> real;
  prepare_simulated_exit();
  real(status);
  __builtin_unreachable();
}

int thrd_create(thrd_t* thread, thrd_start_t body, void* argument) {
  using Start = std::pair<thrd_start_t, void*>;
  const auto begin = [](void* start) {
    const Start copy = *std::unique_ptr<Start>(static_cast<Start*>(start));
    return reinterpret_cast<void*>(static_cast<std::intptr_t>(copy.first(copy.second)));
  };
  auto* start = new (std::nothrow) Start(body, argument);
  if (start == nullptr) return thrd_nomem;
  const int error = pthread_create(thread, nullptr, begin, start);
  if (error != 0) delete start;
  return as_c11_result(error);
}

int thrd_join(thrd_t thread, int* result) {
  void* returned = nullptr;
  const int error = pthread_join(thread, &returned);
  if (error == 0 && result != nullptr) {
    *result = static_cast<int>(reinterpret_cast<std::intptr_t>(returned));
  }
  return as_c11_result(error);
}

void thrd_yield() { sched_yield(); }

int mtx_lock(mtx_t* mutex) { return as_c11_result(pthread_mutex_lock(posix(mutex))); }
int mtx_unlock(mtx_t* mutex) { return as_c11_result(pthread_mutex_unlock(posix(mutex))); }
int mtx_timedlock(mtx_t* mutex, const timespec* time) {
  return as_c11_result(pthread_mutex_timedlock(posix(mutex), time));
}

int cnd_signal(cnd_t* condition) { return as_c11_result(pthread_cond_signal(posix(condition))); }
int cnd_broadcast(cnd_t* condition) {
  return as_c11_result(pthread_cond_broadcast(posix(condition)));
}
int cnd_wait(cnd_t* condition, mtx_t* mutex) {
  return as_c11_result(pthread_cond_wait(posix(condition), posix(mutex)));
}
int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const timespec* time) {
  return as_c11_result(pthread_cond_timedwait(posix(condition), posix(mutex), time));
}

}  // extern "C"
#pragma GCC visibility pop
