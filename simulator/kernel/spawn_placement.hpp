#pragma once

#include <string>
#include <vector>

#include "mpi_frontend/world/job.hpp"

namespace mpisim {

struct SpawnPlacement {
  std::vector<int> nodes;  ///< By rank.
  std::string failure;
  bool lacks_cores = false;
};

/// Each new rank goes to the host asked for, else to the node that has the fewest ranks.
SpawnPlacement place_spawned(const std::vector<SpawnRequest>& requests,
                             std::vector<int> ranks_on_node, int cores_per_node);

}  // namespace mpisim
