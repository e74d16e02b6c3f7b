#pragma once

#include "platforms/topology/cable.hpp"

namespace mpisim {

/// One switch of any size. Each node's cable has the node's number.
class Star final : public Topology {
 public:
  Star(const Link& each_link, int nodes) : link_(each_link), nodes_(nodes) {}

  int node_count() const override { return nodes_; }
  LinkId link_count() const override { return 2 * nodes_; }
  const Link& link(LinkId /*id*/) const override { return link_; }
  int switch_count() const override { return 1; }
  LinkEnds ends(LinkId id) const override { return ends_between(id, cable_of(id), nodes_); }
  Diameter diameter() const override { return {nodes_ > 1 ? 2 : 0}; }
  Bisection bisection() const override {
    const auto half = nodes_ / 2;
    return {link_.bandwidth * half};
  }

  [[gnu::flatten]] void route(NodeId from, NodeId to, Route& links,
                              std::uint64_t /*turn*/) const override {
    links.push_back(link_up(from));
    links.push_back(link_down(to));
  }

 private:
  Link link_;
  int nodes_;
};

}  // namespace mpisim
