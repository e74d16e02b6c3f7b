#pragma once

#include <cstdint>

#include "taco/nodes.h"

// A mapping gives each rank's node by `[]`. An array or a vector of ints is one too.

namespace taco {

/// Deals the members out in turn, to `node_count` nodes from `first_node` on.
class Cyclic {
 public:
  explicit Cyclic(int node_count = nodes(), int first_node = 0)
      : node_count_(node_count), first_node_(first_node) {
    if (node_count < 1) throw Error("a mapping needs at least one node");
  }

  int operator[](int rank) const { return first_node_ + rank % node_count_; }

 private:
  int node_count_;
  int first_node_;
};

/// Gives each node one run of the `members`. The runs differ in length by one at most.
class Block {
 public:
  explicit Block(int members, int node_count = nodes(), int first_node = 0)
      : members_(members), node_count_(node_count), first_node_(first_node) {
    if (node_count < 1) throw Error("a mapping needs at least one node");
  }

  std::size_t size() const { return members_ > 0 ? members_ : 0; }
  int operator[](int rank) const {
    return first_node_ + static_cast<int>(std::int64_t{rank} * node_count_ / members_);
  }

 private:
  int members_;
  int node_count_;
  int first_node_;
};

}  // namespace taco
