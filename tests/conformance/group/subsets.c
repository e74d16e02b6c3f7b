// Included ranks come in the order given. Exclusion keeps the old order.
#include "group/members.h"

TEST(subsets, .on = WORLD_ONLY) {
  int last = here.size - 1;
  MPI_Group world = world_group();
  MPI_Group group;
  RankList backwards = every(-2, last);
  MPI_Group_incl(world, backwards.size, backwards.ranks, &group);
  EXPECT_MEMBERS(group, backwards);
  MPI_Group_excl(world, backwards.size, backwards.ranks, &group);
  EXPECT_MEMBERS(group, every(2, here.size % 2));
  MPI_Group_excl(world, 0, backwards.ranks, &group);
  EXPECT_MEMBERS(group, every(1, 0));

  MPI_Group_range_incl(world, 2, (int[][3]){{1, last, 2}, {0, last, 2}}, &group);
  EXPECT_MEMBERS(group, joined(every(2, 1), every(2, 0)));
  MPI_Group_range_incl(world, 1, (int[][3]){{last, 0, -3}}, &group);
  EXPECT_MEMBERS(group, every(-3, last));
  MPI_Group_range_excl(world, 1, (int[][3]){{0, last, 2}}, &group);
  EXPECT_MEMBERS(group, every(2, 1));
  MPI_Group_free(&world);
}
