// libc's ways to sleep, which let simulated time pass and no real time.
#undef _FORTIFY_SOURCE
#include <threads.h>
#include <unistd.h>

#include <algorithm>

#include "runtime/libc/conversions.hpp"
#include "runtime/libc/next.hpp"

using namespace mpisim;

namespace {

/// A bad duration is left to libc, which reports it.
bool is_valid(const timespec* time) {
  return time != nullptr && time->tv_sec >= 0 && time->tv_nsec >= 0 &&
         time->tv_nsec < 1'000'000'000;
}

bool sleep_for(double seconds, long nanoseconds) {
  return simulated_sleep(std::max(
      Time::zero(), from_seconds(std::max(seconds, 0.0)) + std::chrono::nanoseconds(nanoseconds)));
}

bool sleep_for(const timespec* duration) {
  return is_valid(duration) && sleep_for(duration->tv_sec, duration->tv_nsec);
}

bool sleep_until(ClockKind kind, const timespec* moment) {
  const auto reading = is_valid(moment) ? simulated_clock(kind) : std::nullopt;
  if (!reading) return false;
  const timespec now = to_timespec(*reading);
  if (moment->tv_sec < now.tv_sec) return simulated_sleep(Time::zero());
  return sleep_for(moment->tv_sec - now.tv_sec, moment->tv_nsec - now.tv_nsec);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int nanosleep(const timespec* duration, timespec* left) {
  static constexpr Next<int(const timespec*, timespec*), "nanosleep"> real;
  return sleep_for(duration) ? 0 : real(duration, left);
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  static constexpr Next<int(clockid_t, int, const timespec*, timespec*), "clock_nanosleep"> real;
  const auto kind = kind_of(clock);
  const bool slept =
      kind && ((flags & TIMER_ABSTIME) != 0 ? sleep_until(*kind, time) : sleep_for(time));
  return slept ? 0 : real(clock, flags, time, left);
}

int thrd_sleep(const timespec* duration, timespec* left) {
  static constexpr Next<int(const timespec*, timespec*), "thrd_sleep"> real;
  return sleep_for(duration) ? 0 : real(duration, left);
}

unsigned sleep(unsigned seconds) {
  static constexpr Next<unsigned(unsigned), "sleep"> real;
  return sleep_for(seconds, 0) ? 0 : real(seconds);
}

int usleep(useconds_t microseconds) {
  static constexpr Next<int(useconds_t), "usleep"> real;
  return simulated_sleep(std::chrono::microseconds(microseconds)) ? 0 : real(microseconds);
}

}  // extern "C"
#pragma GCC visibility pop
