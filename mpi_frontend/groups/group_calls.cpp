#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "calls/groups.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// The ranks in increasing order, if they are distinct ranks of the group.
std::vector<int> sorted_members(const Group& group, std::span<const int> ranks, const char* name) {
  for (const int rank : ranks) check_rank(group, rank, name);
  std::vector<int> sorted(ranks.begin(), ranks.end());
  std::ranges::sort(sorted);
  const auto twice = std::ranges::adjacent_find(sorted);
  if (twice != sorted.end()) reject_value(MPI_ERR_RANK, name, *twice, "so is another");
  return sorted;
}

Group all_but(const Group& group, const std::vector<int>& sorted_ranks) {
  Group::Builder members;
  int next = 0;
  for (const int excluded : sorted_ranks) {
    members.add(group.slice({next, excluded - next}));
    next = excluded + 1;
  }
  members.add(group.slice({next, group.size() - next}));
  return members.build();
}

IdRange checked_triplet(const Group& group, const int (&triplet)[3]) {
  const auto [first, last, stride] = triplet;
  const long distance = static_cast<long>(last) - first;
  if (stride == 0 || distance * stride < 0) {
    throw MpiError{MPI_ERR_ARG, fmt::format("ranges has a stride of {}, which never leads from {} "
                                            "to {}",
                                            stride, first, last)};
  }
  const long steps = distance / stride;
  check_rank(group, first, "a first rank in ranges");
  check_rank(group, static_cast<int>(first + steps * stride), "a last rank in ranges");
  return {first, static_cast<int>(steps + 1), stride};
}

std::vector<int> sorted_members(const Group& group, std::span<int[3]> triplets) {
  std::vector<int> ranks;
  for (const auto& triplet : triplets) {
    const IdRange range = checked_triplet(group, triplet);
    for (int position = 0; position < range.count; ++position) ranks.push_back(range[position]);
    if (std::ssize(ranks) > group.size()) break;  // Some rank is there twice already.
  }
  return sorted_members(group, ranks, "a rank in ranges");
}

/// Adds those members of `group` that are in `other`, or those that are not.
void add_members(Group::Builder& members, const Group& group, const Group& other, bool in_other) {
  for (int rank = 0; rank < group.size(); ++rank) {
    const RankId id = group.id_of(rank);
    if (other.contains(id) == in_other) members.add(id);
  }
}

}  // namespace

void calls::group_size(Rank&, const Group& group, int& size) { size = group.size(); }

void calls::group_rank(Rank& caller, const Group& group, int& rank) {
  rank = group.rank_of(caller.id());
}

void calls::group_translate_ranks(Rank&, const Group& group1, std::span<const int> ranks1,
                                  const Group& group2, std::span<int> ranks2) {
  std::ranges::transform(ranks1, ranks2.begin(), [&](int rank) {
    if (rank == MPI_PROC_NULL) return rank;
    check_rank(group1, rank, "an element of ranks1");
    return group2.rank_of(group1.id_of(rank));
  });
}

void calls::group_compare(Rank&, const Group& group1, const Group& group2, int& result) {
  result = group1.compare(group2);
}

void calls::group_union(Rank& rank, const Group& group1, const Group& group2, MPI_Group& newgroup) {
  Group::Builder members;
  members.add(group1);
  add_members(members, group2, group1, false);
  newgroup = add_group(rank, members.build());
}

void calls::group_intersection(Rank& rank, const Group& group1, const Group& group2,
                               MPI_Group& newgroup) {
  Group::Builder members;
  add_members(members, group1, group2, true);
  newgroup = add_group(rank, members.build());
}

void calls::group_difference(Rank& rank, const Group& group1, const Group& group2,
                             MPI_Group& newgroup) {
  Group::Builder members;
  add_members(members, group1, group2, false);
  newgroup = add_group(rank, members.build());
}

void calls::group_incl(Rank& rank, const Group& group, std::span<const int> ranks,
                       MPI_Group& newgroup) {
  sorted_members(group, ranks, "an element of ranks");
  Group::Builder members;
  for (const int member : ranks) members.add(group.id_of(member));
  newgroup = add_group(rank, members.build());
}

void calls::group_excl(Rank& rank, const Group& group, std::span<const int> ranks,
                       MPI_Group& newgroup) {
  newgroup = add_group(rank, all_but(group, sorted_members(group, ranks, "an element of ranks")));
}

void calls::group_range_incl(Rank& rank, const Group& group, std::span<int[3]> ranges,
                             MPI_Group& newgroup) {
  // A single range cannot repeat a rank, so it need not be spelt out.
  if (ranges.size() > 1) sorted_members(group, ranges);
  Group::Builder members;
  for (const auto& triplet : ranges) members.add(group.slice(checked_triplet(group, triplet)));
  newgroup = add_group(rank, members.build());
}

void calls::group_range_excl(Rank& rank, const Group& group, std::span<int[3]> ranges,
                             MPI_Group& newgroup) {
  newgroup = add_group(rank, all_but(group, sorted_members(group, ranges)));
}

void calls::group_free(Rank& rank, MPI_Group& group) {
  remove_group(rank, group, "group");
  group = MPI_GROUP_NULL;
}

}  // namespace mpisim
