#pragma once

#include <optional>

#include "cli/command_line.hpp"
#include "simulator/launch/job_request.hpp"

namespace mpisim {

/// --debug and --debug-port.
class DebugOptions {
 public:
  void add_to(CommandLine& line);
  /// For a request that is otherwise complete. Throws InputError if it cannot be debugged.
  void apply_to(JobRequest& request) const;

 private:
  std::optional<int> rank_;
  std::optional<std::uint16_t> port_;
};

}  // namespace mpisim
