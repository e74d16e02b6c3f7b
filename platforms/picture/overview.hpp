#pragma once

#include "platforms/picture/sketch.hpp"

namespace mpisim {

struct Overview {
  /// Each box has a place, and two boxes have at most one line, whatever their cables are like.
  Sketch sketch;
  bool is_merged = false;  ///< There was too much to give each switch, or its nodes, a box.
};

/// A few hundred boxes at most, in the shape of the whole, for a topology of any kind and size.
/// It needs no Graphviz. `topology` has that `shape`, or is several networks if `kind` is `graph`.
Overview overview_of(const Topology& topology, const TopologyShape& shape, TopologyKind kind);

}  // namespace mpisim
