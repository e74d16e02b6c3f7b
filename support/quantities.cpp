#include "support/quantities.hpp"

#include <fmt/core.h>

#include <initializer_list>

namespace mpisim {
namespace {

/// `units` rise by factors of 1000, and `value` is in the first.
std::string with_fitting_unit(double value, std::initializer_list<const char*> units) {
  constexpr double rounds_to_a_thousand = 999.95;
  const auto* unit = units.begin();
  while (value >= rounds_to_a_thousand && unit + 1 != units.end()) {
    value /= 1000;
    ++unit;
  }
  if (value >= rounds_to_a_thousand) return fmt::format("{:.0f} {}", value, *unit);
  return fmt::format("{:.4g} {}", value, *unit);
}

}  // namespace

std::string format_time(Time time) {
  if (time == Time::zero()) return "0 s";
  return with_fitting_unit(to_seconds(time) * 1e9, {"ns", "us", "ms", "s"});
}

std::string format_bytes(Bytes bytes) {
  return with_fitting_unit(static_cast<double>(bytes), {"B", "kB", "MB", "GB", "TB"});
}

std::string format_rate(Rate rate) {
  return with_fitting_unit(rate.bytes_per_second, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s"});
}

}  // namespace mpisim
