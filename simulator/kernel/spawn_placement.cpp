#include "simulator/kernel/spawn_placement.hpp"

#include <fmt/core.h>

#include <set>

#include "platforms/placement.hpp"

namespace mpisim {

SpawnPlacement place_spawned(const std::vector<SpawnRequest>& requests,
                             std::vector<int> ranks_on_node, int cores_per_node) {
  const int node_count = static_cast<int>(ranks_on_node.size());
  std::set<std::pair<int, int>> by_load;
  for (int node = 0; node < node_count; ++node) by_load.emplace(ranks_on_node[node], node);

  SpawnPlacement placement;
  for (const SpawnRequest& request : requests) {
    const int wanted = request.host.empty() ? 0 : node_named(request.host).value_or(node_count);
    if (wanted >= node_count) {
      return {{},
              fmt::format("there is no host '{}'. The platform's nodes are {} to {}", request.host,
                          node_name(0), node_name(node_count - 1))};
    }
    for (int rank = 0; rank < request.program.ranks; ++rank) {
      const int node = request.host.empty() ? by_load.begin()->second : wanted;
      int& load = ranks_on_node[node];
      if (load >= cores_per_node) {
        return {{},
                fmt::format("no core is free on {}. Raise nodes.count or nodes.cores",
                            request.host.empty() ? "any node" : request.host),
                true};
      }
      by_load.erase({load, node});
      by_load.emplace(++load, node);
      placement.nodes.push_back(node);
    }
  }
  return placement;
}

}  // namespace mpisim
