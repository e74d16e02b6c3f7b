#include "platforms/placement.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "platforms/limits.hpp"
#include "platforms/spelling.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// How many groups of `size` hold `count` things, which is at least 1.
int groups_for(int count, int size) { return (count - 1) / size + 1; }

std::vector<int> ranks_on_each_node(const std::vector<int>& node_of_rank) {
  std::vector<int> ranks(node_of_rank.empty() ? 0 : std::ranges::max(node_of_rank) + 1);
  for (const int node : node_of_rank) ++ranks[node];
  return ranks;
}

void check_ranks_per_node(const Platform& platform, int ranks, int ranks_per_node, int nodes) {
  const std::string option = fmt::format("--ppn {}", ranks_per_node);
  if (ranks_per_node < 1) {
    throw InputError(option, "a node needs at least one rank", "Give a positive number");
  }
  if (ranks_per_node > platform.nodes.cores) {
    throw InputError(
        option,
        fmt::format("more ranks than cores: a node of {} has {}", platform.name,
                    platform.nodes.cores),
        fmt::format("Lower --ppn, or add cores with --set nodes.cores={}", ranks_per_node));
  }
  const int needed = groups_for(ranks, ranks_per_node);
  if (needed > nodes) {
    throw InputError(option,
                     fmt::format("{} ranks need {} nodes, and {} has no more than {}", ranks,
                                 needed, platform.name, nodes),
                     fmt::format("Raise --ppn to {}{}", groups_for(ranks, nodes),
                                 platform.nodes.count ? ", or use --set nodes.count=auto" : ""));
  }
}

}  // namespace

int Placement::nodes_used() const {
  const std::vector<int> ranks = ranks_on_each_node(node_of_rank);
  return static_cast<int>(std::ranges::count_if(ranks, [](int count) { return count > 0; }));
}

int Placement::most_ranks_per_node() const {
  return node_of_rank.empty() ? 0 : std::ranges::max(ranks_on_each_node(node_of_rank));
}

Placement place_in_blocks(const Platform& platform, int ranks, std::optional<int> ranks_per_node) {
  const std::string option = fmt::format("-n {}", ranks);
  if (ranks < 1)
    throw InputError(option, "a job needs at least one rank", "Give a positive number");

  const int nodes = platform.nodes.count.value_or(platform_limits::nodes);
  const std::int64_t cores = std::int64_t{nodes} * platform.nodes.cores;
  if (ranks > cores) {
    throw InputError(option,
                     fmt::format("more ranks than cores: {} has {} ({} nodes of {})", platform.name,
                                 cores, nodes, platform.nodes.cores),
                     fmt::format("Run fewer ranks, or enlarge it with --set {}",
                                 platform.nodes.count ? "nodes.count=auto" : "nodes.cores=N"));
  }
  if (ranks_per_node) check_ranks_per_node(platform, ranks, *ranks_per_node, nodes);

  const int block = ranks_per_node.value_or(groups_for(ranks, nodes));
  Placement placement;
  placement.cluster_nodes = platform.nodes.count.value_or(groups_for(ranks, block));
  placement.node_of_rank.resize(ranks);
  for (int rank = 0; rank < ranks; ++rank) placement.node_of_rank[rank] = rank / block;
  return placement;
}

std::string node_name(int node) { return fmt::format("node{}", node); }

std::optional<int> node_named(const std::string& host) {
  const std::string name = lower_case(host);
  const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  int node = -1;
  std::from_chars(name.data() + digits, name.data() + name.size(), node);
  if (node >= 0 && name == node_name(node)) return node;

  utsname system{};
  uname(&system);
  const std::string own = lower_case(system.nodename);
  const bool is_this_machine = name == "localhost" || name == "127.0.0.1" || name == own ||
                               name == own.substr(0, own.find('.'));
  return is_this_machine ? std::optional(0) : std::nullopt;
}

}  // namespace mpisim
