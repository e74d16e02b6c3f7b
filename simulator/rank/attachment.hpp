#pragma once

#include <optional>

#include "simulator/rank/gate.hpp"
#include "simulator/rank/rank_clock.hpp"

namespace mpisim {

/// How the code of a rank reaches the simulation.
struct Attachment {
  Gate* gate = nullptr;
  std::optional<RankClock> clock;  ///< From MPI_Init on.
  ClockOrigins origins;
  bool saw_real_clock = false;
};

}  // namespace mpisim
