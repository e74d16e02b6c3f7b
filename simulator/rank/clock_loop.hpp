#pragma once

#include <algorithm>

#include "support/quantities.hpp"

namespace mpisim {

/// How readings of the clock move it, when nothing else does.
///
/// A loop on the clock may wait for a moment, or just count its turns. The first kind should end
/// quickly and the second should not run away, so steps start true, grow late and stay small.
class ClockLoop {
 public:
  Time next_step() {
    const Time step = spun_ < spin_at_true_cost ? read_cost : std::min(spun_ / 100, longest_step);
    spun_ += step;
    return step;
  }
  void saw_clock_move() { spun_ /= 2; }
  void end() { spun_ = {}; }

 private:
  /// An estimate: Linux's clocks, read without a system call, take 20 to 40 ns.
  static constexpr Time read_cost = std::chrono::nanoseconds(25);
  static constexpr Time spin_at_true_cost = 10'000 * read_cost;
  static constexpr Time longest_step = std::chrono::microseconds(10);

  Time spun_{};
};

}  // namespace mpisim
