#include "platforms/placement.hpp"

#include "refusal.hpp"

using namespace mpisim;

namespace {

Platform cluster_of(std::optional<int> count, int cores) {
  return {.name = "lab", .nodes = {.count = count, .cores = cores}};
}

}  // namespace

TEST_CASE("ranks get a node each while the nodes suffice") {
  const Placement placement = place_in_blocks(cluster_of(8, 4), 3, {});
  CHECK(placement.node_of_rank == std::vector{0, 1, 2});
  CHECK(placement.cluster_nodes == 8);
  CHECK(placement.nodes_used() == 3);
}

TEST_CASE("more ranks than nodes share them in the smallest blocks that fit") {
  const Placement placement = place_in_blocks(cluster_of(3, 4), 7, {});
  CHECK(placement.node_of_rank == std::vector{0, 0, 0, 1, 1, 1, 2});
  CHECK(placement.most_ranks_per_node() == 3);
}

TEST_CASE("an auto platform grows to fit") {
  CHECK(place_in_blocks(cluster_of({}, 4), 1000, {}).cluster_nodes == 1000);
  CHECK(place_in_blocks(cluster_of({}, 4), 1001, 4).cluster_nodes == 251);
}

TEST_CASE("a job that does not fit is refused") {
  check_refused([] { place_in_blocks(cluster_of(2, 4), 9, {}); }, {"-n 9", "lab has 8"});
  check_refused([] { place_in_blocks(cluster_of({}, 4), 9, 5); }, {"--ppn 5", "than cores"});
  check_refused([] { place_in_blocks(cluster_of(2, 4), 6, 2); }, {"3 nodes", "--ppn to 3"});
  check_refused([] { place_in_blocks(cluster_of({}, 64), 2147483647, {}); }, {"than cores"});
  check_refused([] { place_in_blocks(cluster_of(2, 4), 0, {}); }, {"at least one"});
  check_refused([] { place_in_blocks(cluster_of(2, 4), 2, 0); }, {"at least one"});
}
