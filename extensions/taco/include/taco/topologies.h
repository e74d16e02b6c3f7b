#pragma once

#include <cstdint>
#include <map>
#include <vector>

// A topology is a tree over a group's members, with member 0 at its root. Its class is constructed
// from a Layout, and `successors(rank)` gives anything that iterates over ranks.

namespace taco {

/// The node of each member, by rank.
using Layout = std::vector<int>;
using Ranks = std::vector<int>;

/// Each member passes a call on to `Arity` others, level by level.
template <int Arity>
class KaryTree {
  static_assert(Arity >= 1, "TACO: a tree's arity is at least 1");

 public:
  explicit KaryTree(const Layout& layout, int arity = Arity)
      : size_(static_cast<int>(layout.size())), arity_(arity) {}

  Ranks successors(int rank) const {
    const std::int64_t first = std::int64_t{rank} * arity_ + 1;
    Ranks ranks;
    for (std::int64_t next = first; next < first + arity_ && next < size_; ++next) {
      ranks.push_back(static_cast<int>(next));
    }
    return ranks;
  }

 private:
  int size_;
  int arity_;
};

/// Each member passes a call on to the next.
using List = KaryTree<1>;
using BalancedBinTree = KaryTree<2>;
/// The root calls all the others itself.
using Flat = KaryTree<INT32_MAX>;

/// The tree of a broadcast in which every member that has the call keeps passing it on. The largest
/// subtree is called first.
class BinomialTree {
 public:
  explicit BinomialTree(const Layout& layout) : size_(static_cast<int>(layout.size())) {}

  Ranks successors(int rank) const {
    constexpr int largest_power = 1 << 30;
    Ranks ranks;
    for (int distance = rank == 0 ? largest_power : (rank & -rank) / 2; distance > 0;
         distance /= 2) {
      if (distance < size_ - rank) ranks.push_back(rank + distance);
    }
    return ranks;
  }

 private:
  int size_;
};

/// Sends one message to each node, wherever the mapping has put the ranks. `Between` joins each
/// node's first member, which then calls the others on its node.
template <class Between = BinomialTree>
class NodeTree {
 public:
  explicit NodeTree(const Layout& layout) : successors_(layout.size()) {
    std::map<int, int> first_on_node;
    Ranks firsts;
    Layout their_nodes;
    for (int rank = 0; rank < static_cast<int>(layout.size()); ++rank) {
      if (!first_on_node.emplace(layout[rank], rank).second) continue;
      firsts.push_back(rank);
      their_nodes.push_back(layout[rank]);
    }
    const Between between(their_nodes);
    for (int index = 0; index < static_cast<int>(firsts.size()); ++index) {
      for (const int next : between.successors(index)) {
        successors_[firsts[index]].push_back(firsts.at(next));
      }
    }
    for (int rank = 0; rank < static_cast<int>(layout.size()); ++rank) {
      const int first = first_on_node[layout[rank]];
      if (first != rank) successors_[first].push_back(rank);
    }
  }

  const Ranks& successors(int rank) const { return successors_[rank]; }

 private:
  std::vector<Ranks> successors_;
};

}  // namespace taco
