// Results are ordered as the first group is.
#include "group/members.h"

TEST(set_operations, .on = WORLD_ONLY) {
  int last_even = (here.size - 1) / 2 * 2;
  int last_odd = here.size / 2 * 2 - 1;
  MPI_Group backwards = group_of(every(-1, here.size - 1));
  MPI_Group evens = group_of(every(2, 0));
  MPI_Group group;
  MPI_Group_union(evens, backwards, &group);
  EXPECT_MEMBERS(group, joined(every(2, 0), every(-2, last_odd)));
  MPI_Group_intersection(backwards, evens, &group);
  EXPECT_MEMBERS(group, every(-2, last_even));
  MPI_Group_difference(backwards, evens, &group);
  EXPECT_MEMBERS(group, every(-2, last_odd));
  MPI_Group_union(MPI_GROUP_EMPTY, evens, &group);
  EXPECT_MEMBERS(group, every(2, 0));

  MPI_Group_difference(evens, backwards, &group);
  EXPECT_GIVES(MPI_IDENT, MPI_Group_compare, group, MPI_GROUP_EMPTY);
  EXPECT_MEMBERS(group, every(1, here.size));
  MPI_Group_free(&evens);
  MPI_Group_free(&backwards);
}
