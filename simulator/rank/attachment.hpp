#pragma once

#include <map>
#include <memory>
#include <optional>

#include "simulator/rank/gate.hpp"
#include "simulator/rank/rank_clock.hpp"
#include "support/folded_heap.hpp"

namespace mpisim {

/// What `mpisim_sample_begin` knows of one block. Seconds are of work, as RankClock counts it.
struct SampledBlock {
  int runs = 0;
  double seconds = 0;
  std::optional<double> seconds_at_begin;  ///< While it runs.
};
/// Each thread samples for itself.
using SampledBlocks = std::map<std::pair<pthread_t, std::string>, SampledBlock>;

/// How the code of a rank reaches the simulation.
struct Attachment {
  Gate* gate = nullptr;
  std::optional<RankClock> clock;  ///< From MPI_Init on.
  ClockOrigins origins;
  std::unique_ptr<FoldedHeap> folded_heap;        ///< From its first use on.
  std::unique_ptr<SampledBlocks> sampled_blocks;  ///< Likewise.
  int cores = 0;                                  ///< From MPI_Init on.
  bool saw_real_clock = false;
};

}  // namespace mpisim
