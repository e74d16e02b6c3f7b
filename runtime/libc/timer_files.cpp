#undef _FORTIFY_SOURCE
#include "runtime/libc/timer_files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <mutex>

#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

constexpr Next<int(int, int, const itimerspec*, itimerspec*), "timerfd_settime"> real_set_timer;

struct TimerFile {
  clockid_t clock;
  const Attachment* owner;    ///< Fibers share their descriptors.
  bool is_simulated = false;  ///< It was last set after MPI_Init.
  bool has_gone_off = false;
  Time due = forever;
  Time interval{};

  /// Since the last reading.
  std::uint64_t expirations(Time now) const {
    if (now < due) return 0;
    return interval > Time::zero() ? 1 + (now - due) / interval : 1;
  }
  Time next_after(Time now) const {
    if (now < due) return due;
    return interval > Time::zero() ? due + static_cast<Time::rep>(expirations(now)) * interval
                                   : forever;
  }
  itimerspec setting(Time now) const {
    using std::chrono::nanoseconds;
    const Time next = next_after(now);
    return {to_timespec(std::chrono::ceil<nanoseconds>(interval)),
            to_timespec(std::chrono::ceil<nanoseconds>(next == forever ? Time() : next - now))};
  }
};

std::atomic<bool> has_had_timer_file = false;
std::mutex timer_files_mutex;

/// Never destroyed, since exit handlers close files.
std::map<int, TimerFile>& timer_files() {
  static auto* const all = new std::map<int, TimerFile>;
  return *all;
}

Time simulated_now() { return current_attachment->clock->now(); }

bool is_simulated_timer(int file) {
  if (!has_timer_files()) return false;
  const std::lock_guard lock(timer_files_mutex);
  const auto found = timer_files().find(file);
  return found != timer_files().end() && found->second.is_simulated;
}

std::uint64_t take_expirations(int file) {
  const Time now = simulated_now();
  const std::lock_guard lock(timer_files_mutex);
  TimerFile& timer = timer_files()[file];
  const std::uint64_t count = timer.expirations(now);
  timer.due = timer.next_after(now);
  const itimerspec never{};
  if (std::exchange(timer.has_gone_off, false)) real_set_timer(file, 0, &never, nullptr);
  return count;
}

ssize_t read_timer(int file, void* into) {
  std::uint64_t count = 0;
  while ((count = take_expirations(file)) == 0) {
    pollfd wanted{file, POLLIN, 0};
    errno = EAGAIN;
    if ((fcntl(file, F_GETFL) & O_NONBLOCK) != 0 || poll(&wanted, 1, -1) < 0) return -1;
  }
  std::memcpy(into, &count, sizeof count);
  return sizeof count;
}

}  // namespace

bool mpisim::has_timer_files() { return has_had_timer_file && is_simulated_thread(); }

Time mpisim::update_timer_files() {
  static constexpr Next<int(pollfd*, nfds_t, int), "poll"> real_poll;
  if (!has_timer_files()) return forever;
  const Time now = simulated_now();
  const std::lock_guard lock(timer_files_mutex);
  Time left = forever;
  for (auto& [file, timer] : timer_files()) {
    if (timer.owner != current_attachment || timer.has_gone_off || timer.due == forever) continue;
    if (timer.due > now) {
      left = std::min(left, timer.due - now);
      continue;
    }
    const itimerspec long_ago{{}, {0, 1}};
    pollfd readable{file, POLLIN, 0};
    if (real_set_timer(file, TFD_TIMER_ABSTIME, &long_ago, nullptr) == 0)
      real_poll(&readable, 1, 1000);
    timer.has_gone_off = true;
  }
  return left;
}

#pragma GCC visibility push(default)
extern "C" {

int timerfd_create(int clock, int flags) noexcept {
  static constexpr Next<int(int, int), "timerfd_create"> real;
  const int file = real(clock, flags);
  if (file < 0 || current_attachment == nullptr || !kind_of(clock)) return file;
  const std::lock_guard lock(timer_files_mutex);
  timer_files()[file] = {clock, current_attachment};
  has_had_timer_file = true;
  return file;
}

int timerfd_settime(int file, int flags, const itimerspec* setting, itimerspec* former) noexcept {
  if (!has_timer_files()) return real_set_timer(file, flags, setting, former);
  settle_for_waiters(&timer_file_changes);
  const std::lock_guard lock(timer_files_mutex);
  const auto found = timer_files().find(file);
  if (found == timer_files().end() || !is_valid_deadline(setting->it_value) ||
      !is_valid_deadline(setting->it_interval)) {
    return real_set_timer(file, flags, setting, former);
  }
  const itimerspec never{};
  if (real_set_timer(file, flags, &never, former) != 0) return -1;
  TimerFile& timer = found->second;
  const Time left = (flags & TFD_TIMER_ABSTIME) != 0
                        ? Deadline{timer.clock, &setting->it_value}.left()
                        : to_duration(setting->it_value);
  const Time now = simulated_now();
  if (former != nullptr && timer.is_simulated) *former = timer.setting(now);
  const bool is_armed = to_duration(setting->it_value) > Time::zero() && left != forever;
  timer = {.clock = timer.clock,
           .owner = current_attachment,
           .is_simulated = true,
           .due = is_armed ? now + left : forever,
           .interval = std::min(to_duration(setting->it_interval), end_of_time)};
  wake_waiters(&timer_file_changes);
  return 0;
}

int timerfd_gettime(int file, itimerspec* setting) noexcept {
  static constexpr Next<int(int, itimerspec*), "timerfd_gettime"> real;
  if (!is_simulated_timer(file)) return real(file, setting);
  const Time now = simulated_now();
  const std::lock_guard lock(timer_files_mutex);
  *setting = timer_files()[file].setting(now);
  return 0;
}

ssize_t read(int file, void* into, size_t size) {
  static constexpr Next<ssize_t(int, void*, size_t), "read"> real;
  const bool is_timer = size >= sizeof(std::uint64_t) && is_simulated_timer(file);
  return is_timer ? read_timer(file, into) : real(file, into, size);
}

int close(int file) {
  static constexpr Next<int(int), "close"> real;
  if (has_had_timer_file && current_attachment != nullptr) {
    const std::lock_guard lock(timer_files_mutex);
    timer_files().erase(file);
  }
  return real(file);
}

}  // extern "C"
#pragma GCC visibility pop
