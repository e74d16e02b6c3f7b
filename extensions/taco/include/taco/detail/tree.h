#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "taco/error.h"
#include "taco/topologies.h"

namespace taco::detail {

/// The successors of each member.
using Tree = std::vector<Ranks>;
/// A topology class as a value, so that a group's type need not name it.
using Shape = Tree (*)(const Layout&);

/// A user's topology that is no tree would leave members out, or pass a call round for ever.
inline void check_tree(const Tree& tree) {
  const auto size = static_cast<int>(tree.size());
  std::vector<bool> is_reached(size);
  Ranks reached;
  const auto reach = [&](int rank) {
    const std::string member = "member " + std::to_string(rank);
    if (rank < 0 || rank >= size) {
      throw Error("the topology names " + member + " in a group of " + std::to_string(size));
    }
    if (is_reached[rank]) throw Error("the topology reaches " + member + " twice");
    is_reached[rank] = true;
    reached.push_back(rank);
  };
  if (size > 0) reach(0);
  for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert)
    for (const int rank : tree[reached[next]]) reach(rank);
  }
  for (int rank = 0; rank < size; ++rank) {
    if (!is_reached[rank]) throw Error("the topology never reaches member " + std::to_string(rank));
  }
}

template <class Topology>
Tree tree_of(const Layout& layout) {
  static_assert(std::is_constructible_v<Topology, const Layout&>,
                "TACO: a topology is constructed from a taco::Layout, the node of each member, and "
                "its `successors(rank)` gives a range of ranks");
  Topology topology(layout);
  Tree tree(layout.size());
  for (int rank = 0; rank < static_cast<int>(tree.size()); ++rank) {
    for (const int next : topology.successors(rank)) tree[rank].push_back(next);
  }
  check_tree(tree);
  return tree;
}

}  // namespace taco::detail
