#pragma once

#include <algorithm>
#include <utility>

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
    ++bare_turns_;
    return step;
  }

  void end() { spun_ = {}; }

  /// A nap between polls is a courtesy to other processes. A longer sleep paces the loop by itself.
  void saw_sleep(Time duration) {
    if (duration >= std::chrono::microseconds(100)) end();
  }

  /// Whether a burst of measured work is the program's own. Simulating a poll takes far longer than
  /// the poll, so a loop of them meets far more of the host's interrupts than it would in reality.
  bool accepts_computation(Time duration) {
    constexpr int turns_of_a_bare_loop = 32;
    constexpr Time longest_interrupt = std::chrono::microseconds(100);
    if (spun_ == Time::zero()) return true;
    const bool was_bare = std::exchange(bare_turns_, 0) >= turns_of_a_bare_loop;
    if (was_bare && duration < longest_interrupt) return false;
    // Work between all polls keeps steps short, while a stray burst only sets them back.
    spun_ /= 2;
    return true;
  }

 private:
  Time spun_{};
  std::int64_t bare_turns_ = 0;  ///< Failed polls, of this loop or earlier ones, since any work.
};

}  // namespace mpisim
