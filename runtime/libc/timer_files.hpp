#pragma once

#include "support/quantities.hpp"

namespace mpisim {

// A timerfd counts simulated time. The real one is set off when a wait finds that it is due.

bool has_timer_files();
/// Sets off those that are due, and gives the time until the next one is, or `forever`.
Time update_timer_files();
/// Woken when one is set.
inline constexpr char timer_file_changes = 0;

}  // namespace mpisim
