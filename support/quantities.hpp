#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

namespace mpisim {

/// Integer picoseconds: sums are exact, so a run repeats.
using Time = std::chrono::duration<std::int64_t, std::pico>;
using Bytes = std::size_t;

/// The latest time that a simulation may reach. Four such times can be added without overflow.
inline constexpr Time end_of_time = std::chrono::days(25);

inline constexpr Bytes unlimited_bytes = std::numeric_limits<Bytes>::max();

constexpr double to_seconds(Time time) { return static_cast<double>(time.count()) / 1e12; }

/// Rounds a non-negative duration, and stops at `end_of_time`.
constexpr Time from_seconds(double seconds) {
  if (seconds >= to_seconds(end_of_time)) return end_of_time;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): right for non-negative values, and inlined
  return Time(static_cast<std::int64_t>(seconds * 1e12 + 0.5));
}

struct Rate {
  double bytes_per_second = std::numeric_limits<double>::infinity();

  constexpr Time time_for(Bytes bytes) const {
    return from_seconds(static_cast<double>(bytes) / bytes_per_second);
  }
  constexpr Rate operator*(double factor) const { return {bytes_per_second * factor}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the 0 of a defaulted comparison
  constexpr auto operator<=>(const Rate&) const = default;
};

/// For people: a few digits and a fitting unit, as in "23.3 us", "1.5 MB" and "117 MB/s".
std::string format_time(Time time);
std::string format_bytes(Bytes bytes);
std::string format_rate(Rate rate);

}  // namespace mpisim
