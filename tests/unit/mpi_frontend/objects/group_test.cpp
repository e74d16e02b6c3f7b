#include "mpi_frontend/objects/group.hpp"

#include <doctest/doctest.h>
#include <mpi.h>

#include <algorithm>
#include <random>

using namespace mpisim;

namespace {

constexpr int id_limit = 200;

Group group_of(const std::vector<RankId>& ids) {
  Group::Builder members;
  for (const RankId id : ids) members.add(id);
  return members.build();
}

/// Runs of random strides, without repeats.
std::vector<RankId> random_ids(std::mt19937& random) {
  std::vector<RankId> ids;
  for (unsigned runs = random() % 40; runs > 0; runs /= 1 + random() % 2, runs -= runs > 0) {
    const int stride = static_cast<int>(random() % 9) - 4;
    RankId id = static_cast<int>(random() % id_limit);
    for (unsigned left = random() % 6; left > 0 && id >= 0 && id < id_limit; --left, id += stride) {
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  return ids;
}

bool behaves_as(const Group& group, const std::vector<RankId>& ids) {
  if (group.size() != std::ssize(ids)) return false;
  for (RankId id = 0; id < id_limit; ++id) {
    const auto rank = static_cast<int>(std::ranges::find(ids, id) - ids.begin());
    if (group.rank_of(id) != (rank < group.size() ? rank : MPI_UNDEFINED)) return false;
    if (rank < group.size() && group.id_of(rank) != id) return false;
  }
  return true;
}

}  // namespace

TEST_CASE("a group behaves as the list of its members") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    std::vector<RankId> ids = random_ids(random);
    if (trial % 2 == 0) std::ranges::shuffle(ids, random);
    const Group group = group_of(ids);
    CHECK(behaves_as(group, ids));
    CHECK(group.compare(Group::of_ranges(group.ranges())) == MPI_IDENT);
    if (ids.size() < 2) continue;

    const Group reversed = group.slice({group.size() - 1, group.size(), -1});
    std::ranges::reverse(ids);
    CHECK(behaves_as(reversed, ids));
    CHECK(group.compare(reversed) == MPI_SIMILAR);
    CHECK(group.contains(reversed));
    ids[random() % ids.size()] = id_limit;
    CHECK(group.compare(group_of(ids)) == MPI_UNEQUAL);
    CHECK_FALSE(group.contains(group_of(ids)));
  }
}

TEST_CASE("a column of a large grid is one range, however it is made") {
  const Group world({0, 1 << 20});
  Group::Builder members;
  for (int row = 0; row < 1024; ++row) members.add(world.id_of(row * 1024 + 5));
  const Group column = members.build();
  CHECK(column.ranges().size() == 1);
  CHECK(column.compare(world.slice({5, 1024, 1024})) == MPI_IDENT);
  CHECK(world.contains(column));
  CHECK_FALSE(column.contains(world));
}
