#include "platforms/topology/topology.hpp"

#include <fmt/core.h>

#include "platforms/limits.hpp"
#include "platforms/topology/fat_tree.hpp"
#include "platforms/topology/star.hpp"
#include "support/input_error.hpp"

namespace mpisim {

std::unique_ptr<Topology> build_topology(const Network& network, int node_count) {
  if (node_count < 1 || node_count > platform_limits::nodes) {
    throw InputError("nodes.count", fmt::format("cannot build a cluster of {} nodes", node_count),
                     fmt::format("Use from 1 to {}", platform_limits::nodes));
  }
  switch (network.topology.kind) {
    case TopologyKind::star:
      return std::make_unique<Star>(network.link, node_count);
    case TopologyKind::fat_tree:
      return std::make_unique<FatTree>(network.link, network.topology, node_count);
  }
  throw std::logic_error("unknown kind of topology");
}

}  // namespace mpisim
