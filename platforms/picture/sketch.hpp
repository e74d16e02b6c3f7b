#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platforms/topology/topology.hpp"

namespace mpisim {

/// In typographic points, with y upwards.
struct Spot {
  double x = 0;
  double y = 0;
};

/// What a picture shows of a topology: boxes for nodes and switches, and lines for cables.
struct Sketch {
  enum class Detail {
    every_vertex,
    nodes_by_switch,  ///< The nodes that are cabled to the same switches share a box.
    nodes_in_switch,  ///< A node of one cable is in the box of its switch.
    levels,           ///< One box for all that is equally far from the nodes.
  };

  struct Box {
    std::vector<VertexId> nodes;
    std::vector<VertexId> switches;
    int height = 0;  ///< Links from the nearest node.
    std::optional<Spot> place;
  };

  /// Like cables between two boxes. The lower box has the lower number.
  struct Line {
    std::size_t lower;
    std::size_t higher;
    Link link;
    int cables = 0;
    std::optional<Spot> pull;  ///< Bends it towards this point.
    int colour = 0;
  };

  Detail detail;
  std::vector<Box> boxes;
  std::vector<Line> lines;
};

Sketch sketch_of(const Topology& topology, Sketch::Detail detail);

}  // namespace mpisim
