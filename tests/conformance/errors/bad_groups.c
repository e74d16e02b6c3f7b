#include "group/members.h"

TEST(bad_groups, .errors_return = true) {
  MPI_Group world = world_group();
  MPI_Group none = MPI_GROUP_NULL;
  MPI_Group group;
  int answer;
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Group_size(none, &answer));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Group_rank(none, &answer));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Group_compare(world, none, &answer));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Group_union(none, world, &group));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Group_free(&none));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Group_incl(world, 1, &here.size, &group));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Group_incl(world, 2, INTS(1, 1), &group));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Group_excl(world, 1, INTS(-7), &group));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Group_translate_ranks(world, 1, &here.size, world, &answer));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Group_incl(world, -1, INTS(0), &group));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Group_range_incl(world, 1, (int[][3]){{0, 1, 0}}, &group));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Group_size(world, NULL));
  MPI_Group_free(&world);
}
