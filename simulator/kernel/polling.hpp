#pragma once

#include <algorithm>

#include "support/quantities.hpp"

namespace mpisim {

/// What could end a polling loop, apart from its own count of turns.
enum class Prospect {
  nothing,  ///< No event is pending but other such loops.
  timeout,  ///< Only the clock: this loop or another reads it.
  event,    ///< A message is under way, or a rank computes or sleeps.
};

/// How far a poll that finds nothing moves a rank's clock.
///
/// A loop that only polls must cross ten seconds in a few thousand turns, so its steps grow with
/// the time spun. A loop that counts its turns looks the same, so steps grow only while there is
/// something to wait for.
class PollingLoop {
 public:
  /// An estimate: a pass through a real MPI's progress engine takes 30 to 100 ns.
  static constexpr Time poll_cost = std::chrono::nanoseconds(50);
  static constexpr Time longest_step_to_timeout = std::chrono::microseconds(100);

  Time next_step(Prospect prospect) {
    Time step = prospect == Prospect::nothing ? poll_cost : std::max(poll_cost, spun_ / 100);
    if (prospect == Prospect::timeout) step = std::min(step, longest_step_to_timeout);
    spun_ += step;
    return step;
  }

  void end() { spun_ = {}; }

  /// A nap between polls is a courtesy to other processes. A longer sleep paces the loop by itself.
  void saw_sleep(Time duration) {
    if (duration >= std::chrono::microseconds(100)) end();
  }

  /// Work between all polls keeps steps short, while a stray burst, such as an interrupt on the
  /// host, only sets them back.
  void saw_computation() { spun_ /= 2; }

 private:
  Time spun_{};
};

}  // namespace mpisim
