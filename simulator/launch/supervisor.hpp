#pragma once

#include <functional>
#include <optional>
#include <string>

#include "simulator/system/child_process.hpp"

namespace mpisim {

/// As timeout(1) has it.
inline constexpr int status_of_time_limit = 124;
std::string describe_time_limit(std::optional<double> seconds);

struct Supervision {
  int wait_status = 0;
  int interrupted_by = 0;  ///< The signal that we got, if any.
  bool timed_out = false;
  double wall_seconds = 0;
};

/// Under a debugger, Ctrl-C may be meant for that, and only the child can tell.
enum class Interrupts { end_child, passed_on };

/// Runs a child to its end, or ends it at an interrupt or the time limit, and then ends whatever it
/// left running. `tick` gets the wall seconds a few times a second.
Supervision supervise(ChildSetup child, std::optional<double> seconds_limit,
                      const std::function<void(double)>& tick, std::string* captured_output,
                      Interrupts interrupts = Interrupts::end_child);

}  // namespace mpisim
