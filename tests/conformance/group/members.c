#include "group/members.h"

#include <string.h>

MPI_Group world_group(void) {
  MPI_Group group;
  MPI_Comm_group(MPI_COMM_WORLD, &group);
  return group;
}

RankList every(int step, int first) {
  RankList list = {scratch(here.world_size * sizeof(int)), 0};
  for (int rank = first; rank >= 0 && rank < here.world_size; rank += step) {
    list.ranks[list.size++] = rank;
  }
  return list;
}

RankList joined(RankList front, RankList back) {
  RankList list = {scratch((front.size + back.size) * sizeof(int)), front.size + back.size};
  memcpy(list.ranks, front.ranks, front.size * sizeof(int));
  memcpy(list.ranks + front.size, back.ranks, back.size * sizeof(int));
  return list;
}

MPI_Group group_of(RankList list) {
  MPI_Group world = world_group();
  MPI_Group group;
  MPI_Group_incl(world, list.size, list.ranks, &group);
  MPI_Group_free(&world);
  return group;
}

void expect_members(Place place, MPI_Group group, RankList list) {
  int size = UNSET;
  MPI_Group_size(group, &size);
  expect_equal(place, "the group's size", size, list.size);

  MPI_Group world = world_group();
  int* members = scratch(list.size * sizeof(int));
  MPI_Group_translate_ranks(group, list.size, every(1, 0).ranks, world, members);
  expect_ints(place, "the members", members, list.ranks, list.size);
  MPI_Group_free(&world);

  int expected_rank = MPI_UNDEFINED;
  for (int i = 0; i < list.size; ++i) {
    if (list.ranks[i] == here.world_rank) expected_rank = i;
  }
  int rank = UNSET;
  MPI_Group_rank(group, &rank);
  expect_equal(place, "the rank in the group", rank, expected_rank);

  MPI_Group_free(&group);
  expect_true(place, "group == MPI_GROUP_NULL", group == MPI_GROUP_NULL);
}
