#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <memory>

#include "platforms/platform.hpp"

namespace mpisim {

using NodeId = int;
/// One direction of one cable, from 0 to `link_count() - 1`.
using LinkId = std::uint32_t;
/// The links from one node to another, with a switch between each two.
using Route = boost::container::small_vector<LinkId, 8>;
/// A node or a switch. The nodes come first, under their own numbers.
using VertexId = std::uint32_t;

struct LinkEnds {
  VertexId from;
  VertexId to;
};

/// The nodes, switches and cables of a cluster, and the way from any node to any other.
class Topology {
 public:
  virtual ~Topology() = default;

  virtual int node_count() const = 0;
  virtual LinkId link_count() const = 0;
  virtual const Link& link(LinkId id) const = 0;
  virtual int switch_count() const = 0;
  virtual LinkEnds ends(LinkId id) const = 0;

  /// The fewest cables to cut to part the first half of the nodes from the second.
  virtual int bisection_cables() const = 0;

  /// Appends the links between two different nodes. Computed, not stored: this is a hot path.
  virtual void route(NodeId from, NodeId to, Route& links) const = 0;
};

std::unique_ptr<Topology> build_topology(const Network& network, int node_count);

}  // namespace mpisim
