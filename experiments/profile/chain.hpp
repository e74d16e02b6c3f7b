#pragma once

#include <algorithm>
#include <array>

#include "experiments/report/run_profile.hpp"

namespace mpisim {

/// The longest chain of dependencies that leads to one moment of a rank or a message. It carries
/// its sums along, so the critical path needs no graph: it is the chain of the rank that ends last.
struct Chain {
  static constexpr std::size_t no_latency = 0;
  static constexpr std::size_t unlimited_bandwidth = 1;
  static constexpr std::size_t ideal_network = 2;
  using WhatIfClocks = std::array<Time, 3>;

  /// Does nothing if the chain has come that far.
  void extend(PathPart part, Time until) {
    if (until <= end) return;
    const Time time = until - end;
    end = until;
    parts[part] += time;
    const bool is_per_message = part == PathPart::latency || part == PathPart::overhead;
    const bool is_per_byte = part == PathPart::bandwidth || part == PathPart::contention;
    if (!is_per_message) what_if[no_latency] += time;
    if (!is_per_byte) what_if[unlimited_bandwidth] += time;
    if (!is_per_message && !is_per_byte) what_if[ideal_network] += time;
  }

  /// On another network, what came early here may come late.
  void wait_in_what_ifs_for(const WhatIfClocks& other) {
    for (std::size_t index = 0; index < what_if.size(); ++index) {
      what_if[index] = std::max(what_if[index], other[index]);
    }
  }

  Time end{};
  PathTimes parts;
  /// When this moment would come on each other network, where other chains may be the longest.
  WhatIfClocks what_if{};
  Time on_rank_since{};
  std::uint32_t last_hop = 0;  ///< In a HopStore.
};

}  // namespace mpisim
