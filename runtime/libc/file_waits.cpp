// Waits for descriptors, whose timeouts count simulated time.
#undef _FORTIFY_SOURCE
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

#include <array>
#include <cstring>
#include <vector>

#include "runtime/libc/timer_files.hpp"
#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

/// Makes the real call, with this real timeout, or with none if it is null.
using Look = std::function<int(const timespec*)>;
constexpr timespec at_once{};

/// What is outside the simulation gets some real time first. A rank that has spent all of that in
/// vain is taken to have nothing to expect from there, until something does come.
int look_really(Time timeout, const Look& look) {
  using namespace std::chrono_literals;
  static thread_local RealTime spent{};
  const RealTime patience = simulated_rank_has_child() ? 60s : 1s;
  const RealTime span =
      std::clamp<RealTime>(patience - spent, {}, std::chrono::ceil<RealTime>(timeout));
  const timespec limit = to_timespec(span);
  const int ready = look(&limit);
  spent = ready > 0 ? RealTime() : spent + span;
  return ready;
}

int wait_alone(Time timeout, const Look& look) {
  constexpr Time shortest_nap = std::chrono::microseconds(100);
  const Time first_timer = update_timer_files();
  if (timeout == forever && first_timer == forever) return look(nullptr);
  int ready = look(&at_once);
  if (ready == 0 && first_timer > timeout) ready = look_really(timeout, look);
  // In naps, since another rank may write.
  for (Time waited{}; ready == 0 && waited < timeout;) {
    const Time next_timer = update_timer_files();
    if (timeout == forever && next_timer == forever) return look(nullptr);
    const Time nap = std::min({timeout - waited, next_timer, std::max(shortest_nap, waited / 16)});
    simulated_sleep(nap);
    waited += nap;
    update_timer_files();
    ready = look(&at_once);
  }
  return ready;
}

int wait_among_threads(ThreadScheduler& threads, Time timeout, const Look& look) {
  threads.settle();
  const Time end = timeout == forever ? forever : threads.now() + timeout;
  int ready = 0;
  int error = 0;
  const auto is_ready = [&] {
    ready = look(&at_once);
    error = errno;
    return ready != 0;
  };
  for (;;) {
    const Time next_timer = update_timer_files();
    const Time left = end == forever ? forever : end - threads.now();
    if (is_ready() || left <= Time::zero()) break;
    const WaitEnd cause = threads.wait({.name = "a wait for descriptors",
                                        .object = &timer_file_changes,
                                        .timeout = std::min(left, next_timer),
                                        .is_over = is_ready,
                                        .is_for_outside = next_timer >= left,
                                        .can_be_cancelled = true,
                                        .ends_at_signal = true});
    if (cause == WaitEnd::cancellation) pthread_testcancel();
    if (cause == WaitEnd::signal) std::tie(ready, error) = std::pair(-1, EINTR);
    if (ready != 0) break;
  }
  if (ready < 0) errno = error;
  return ready;
}

int wait_for_files(bool watches_any, const timespec* limit, const Look& look) {
  const bool is_bad = limit != nullptr && (limit->tv_sec < 0 || !is_valid_deadline(*limit));
  if (!is_simulated_thread() || is_bad) return look(limit);
  const Time timeout = limit != nullptr ? to_duration(*limit) : forever;
  if (!watches_any && timeout != forever) {
    simulated_sleep(timeout);
    return 0;
  }
  if (timeout == Time::zero() || (timeout == forever && !has_timer_files())) {
    update_timer_files();
    return look(limit);
  }
  ThreadScheduler* threads = simulated_threads();
  return threads != nullptr ? wait_among_threads(*threads, timeout, look)
                            : wait_alone(timeout, look);
}

int wait_for_files(bool watches_any, int milliseconds, const Look& look) {
  const timespec limit = to_timespec(std::chrono::milliseconds(milliseconds));
  return wait_for_files(watches_any, milliseconds >= 0 ? &limit : nullptr, look);
}

int in_milliseconds(const timespec* time) {
  if (time == nullptr) return -1;
  const long milliseconds = time->tv_sec * 1000 + (time->tv_nsec + 999'999) / 1'000'000;
  return static_cast<int>(std::min<long>(milliseconds, INT_MAX));
}

constexpr Next<int(pollfd*, nfds_t, const timespec*, const sigset_t*), "ppoll"> real_ppoll;

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int ppoll(pollfd* files, nfds_t count, const timespec* limit, const sigset_t* signals) {
  return wait_for_files(count > 0, limit, [&](const timespec* real_limit) {
    return real_ppoll(files, count, real_limit, signals);
  });
}

int poll(pollfd* files, nfds_t count, int milliseconds) {
  static constexpr Next<int(pollfd*, nfds_t, int), "poll"> real;
  if (!is_simulated_thread()) return real(files, count, milliseconds);
  return wait_for_files(count > 0, milliseconds, [&](const timespec* real_limit) {
    return real_ppoll(files, count, real_limit, nullptr);
  });
}

// What poll becomes under _FORTIFY_SOURCE.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __poll_chk(pollfd* files, nfds_t count, int milliseconds, size_t room) {
  if (count > room / sizeof *files) std::abort();
  return poll(files, count, milliseconds);
}

int epoll_pwait(int poller, epoll_event* events, int most, int milliseconds,
                const sigset_t* signals) {
  static constexpr Next<int(int, epoll_event*, int, int, const sigset_t*), "epoll_pwait"> real;
  if (!is_simulated_thread()) return real(poller, events, most, milliseconds, signals);
  return wait_for_files(true, milliseconds, [&](const timespec* real_limit) {
    return real(poller, events, most, in_milliseconds(real_limit), signals);
  });
}

int epoll_wait(int poller, epoll_event* events, int most, int milliseconds) {
  return epoll_pwait(poller, events, most, milliseconds, nullptr);
}

int pselect(int count, fd_set* readers, fd_set* writers, fd_set* failures, const timespec* limit,
            const sigset_t* signals) {
  static constexpr Next<int(int, fd_set*, fd_set*, fd_set*, const timespec*, const sigset_t*),
                        "pselect">
      real;
  if (!is_simulated_thread() || count < 0) {
    return real(count, readers, writers, failures, limit, signals);
  }
  // Each look overwrites the sets.
  const std::array sets{readers, writers, failures};
  const std::size_t words = (count + NFDBITS - 1) / NFDBITS;
  std::array<std::vector<fd_mask>, sets.size()> wanted;
  for (std::size_t kind = 0; kind < sets.size(); ++kind) {
    const auto* first = reinterpret_cast<const fd_mask*>(sets[kind]);
    if (first != nullptr) wanted[kind].assign(first, first + words);
  }
  const bool watches =
      count > 0 && (readers != nullptr || writers != nullptr || failures != nullptr);
  return wait_for_files(watches, limit, [&](const timespec* real_limit) {
    for (std::size_t kind = 0; kind < sets.size(); ++kind) {
      std::ranges::copy(wanted[kind], reinterpret_cast<fd_mask*>(sets[kind]));
    }
    return real(count, readers, writers, failures, real_limit, signals);
  });
}

int select(int count, fd_set* readers, fd_set* writers, fd_set* failures, timeval* limit) {
  static constexpr Next<int(int, fd_set*, fd_set*, fd_set*, timeval*), "select"> real;
  if (!is_simulated_thread()) return real(count, readers, writers, failures, limit);
  if (limit == nullptr) return pselect(count, readers, writers, failures, nullptr, nullptr);
  const timespec span{limit->tv_sec + limit->tv_usec / 1'000'000,
                      limit->tv_usec % 1'000'000 * 1000};
  const Time start = current_attachment->clock->now();
  const int ready = pselect(count, readers, writers, failures, &span, nullptr);
  // Linux leaves there what is left.
  if (const Time whole = to_duration(span); whole != forever) {
    const Time left = ready == 0 ? Time() : whole - (current_attachment->clock->now() - start);
    *limit = to_timeval(std::chrono::floor<RealTime>(std::max(left, Time::zero())));
  }
  return ready;
}

}  // extern "C"
#pragma GCC visibility pop
