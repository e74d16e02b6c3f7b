#pragma once

#include <chrono>
#include <ctime>

#include "support/libc_function.hpp"

namespace mpisim {

/// A real clock, even inside a rank.
inline std::chrono::nanoseconds host_clock(clockid_t clock) {
  static auto* const read = libc_function<decltype(clock_gettime)>("clock_gettime");
  timespec time{};
  read(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace mpisim
