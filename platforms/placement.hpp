#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platforms/platform.hpp"

namespace mpisim {

/// Which node each rank of a job runs on.
struct Placement {
  int cluster_nodes = 0;  ///< The platform's count, or what an `auto` platform grew to.
  std::vector<int> node_of_rank;

  int nodes_used() const;
  int most_ranks_per_node() const;
};

/// Places ranks in blocks. Without `ranks_per_node` it is 1 while the nodes suffice, else the
/// fewest that fit. Throws InputError where there are more ranks than cores.
Placement place_in_blocks(const Platform& platform, int ranks, std::optional<int> ranks_per_node);

/// What a rank on that node sees as its host name: "node0", "node1", ...
std::string node_name(int node);

/// The inverse, in any letter case. This machine's own names mean node 0.
std::optional<int> node_named(const std::string& host);

}  // namespace mpisim
