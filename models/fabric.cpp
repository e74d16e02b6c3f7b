#include "models/fabric.hpp"

#include <algorithm>

#include "platforms/machine/working_network.hpp"

namespace mpisim {
namespace {

bool limits_duplex(const Platform& platform) {
  return platform.network.duplex < 2 ||
         std::ranges::any_of(platform.clusters,
                             [](const Cluster& cluster) { return cluster.network.duplex < 2; });
}

bool has_equal_links(const Topology& topology) {
  for (LinkId id = 1; id < topology.link_count(); ++id) {
    if (topology.link(id) != topology.link(0)) return false;
  }
  return topology.link_count() > 0;
}

}  // namespace

Fabric::Fabric(const Platform& platform, int node_count, std::uint32_t seed)
    : platform_(platform), switch_latency_(platform.network.switch_latency) {
  if (WorkingNetwork::is_needed(platform)) {
    auto working = std::make_unique<WorkingNetwork>(platform, node_count, seed);
    working_ = working.get();
    topology_ = std::move(working);
    protocols_.emplace(platform);
    if (!platform.clusters.empty()) switch_latency_ = {};
  } else {
    topology_ = build_topology(platform.network, node_count, seed);
    if (has_equal_links(*topology_)) every_link_ = topology_->link(0);
  }
  first_memory_ = topology_->link_count();
  storage_ = first_memory_ + node_count;
  first_adapter_ = storage_ + 1;
  if (limits_duplex(platform)) adapters_ = adapter_capacities();
}

std::vector<Rate> Fabric::adapter_capacities() const {
  std::vector<Rate> capacities(topology_->node_count(), Rate{0});
  for (LinkId link = 0; link < first_memory_; ++link) {
    const VertexId from = topology_->ends(link).from;
    if (from >= capacities.size()) continue;
    const double duplex = network_at(static_cast<NodeId>(from)).duplex;
    capacities[from].bytes_per_second += capacity(link).bytes_per_second * duplex;
  }
  return capacities;
}

const Network& Fabric::network_at(NodeId node) const {
  return working_ != nullptr ? working_->network_at(node) : platform_.network;
}

Rate Fabric::capacity(LinkId resource) const {
  if (is_link(resource)) {
    const Link& link = every_link_ ? *every_link_ : topology_->link(resource);
    return link.bandwidth * link.efficiency;
  }
  if (resource >= first_adapter_) return adapters_[resource - first_adapter_];
  return resource == storage_ ? platform_.storage.bandwidth : platform_.nodes.memory.bandwidth;
}

Path Fabric::path(NodeId from, NodeId to, std::uint64_t turn) const {
  Path path;
  if (from == to || to == storage_node) {
    path.resources.push_back(to == storage_node ? storage_ : first_memory_ + from);
    path.line_rate = path.bottleneck = capacity(path.resources.front());
    if (to == storage_node) path.latency = platform_.storage.latency;
    return path;
  }
  topology_->route(from, to, path.resources, turn);
  const auto hops = static_cast<int>(path.resources.size());
  path.latency = switch_latency_ * (hops - 1);
  const auto cross = [&path](const Link& wire, int times) {
    path.latency += wire.latency * times;
    path.line_rate = std::min(path.line_rate, wire.bandwidth);
    path.bottleneck = std::min(path.bottleneck, wire.bandwidth * wire.efficiency);
  };
  if (every_link_) {
    cross(*every_link_, hops);
  } else {
    for (const LinkId id : path.resources) cross(topology_->link(id), 1);
  }
  if (!adapters_.empty()) {
    path.resources.push_back(first_adapter_ + from);
    path.resources.push_back(first_adapter_ + to);
  }
  return path;
}

}  // namespace mpisim
