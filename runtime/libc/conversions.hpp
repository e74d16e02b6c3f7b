#pragma once

#include <sys/time.h>

#include <chrono>
#include <ctime>
#include <optional>

#include "runtime/attachment.hpp"

namespace mpisim {

inline std::optional<ClockKind> kind_of(clockid_t clock) {
  switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI:
      return ClockKind::calendar;
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME:
      return ClockKind::monotonic;
    case CLOCK_PROCESS_CPUTIME_ID:
      return ClockKind::processor;
    case CLOCK_THREAD_CPUTIME_ID:
      return ClockKind::thread;
    default:
      return std::nullopt;
  }
}

inline timespec to_timespec(std::chrono::nanoseconds time) {
  return {time / std::chrono::seconds(1), (time % std::chrono::seconds(1)).count()};
}

inline timeval to_timeval(std::chrono::nanoseconds time) {
  const timespec exact = to_timespec(time);
  return {exact.tv_sec, exact.tv_nsec / 1000};
}

}  // namespace mpisim
