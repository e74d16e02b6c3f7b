#pragma once

#include "platforms/topology/topology.hpp"

namespace mpisim {

/// What a buyer or a textbook would ask about a topology.
struct TopologyFigures {
  int switches = 0;
  int largest_switch = 0;  ///< Its ports in use.
  LinkId cables = 0;
  int diameter = 0;          ///< In links, between the two nodes that are farthest apart.
  Rate bisection_bandwidth;  ///< In one direction, from the first half of the nodes to the second.
};

TopologyFigures figures_of(const Topology& topology);

}  // namespace mpisim
