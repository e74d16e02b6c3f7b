// Groups of world ranks, built and checked by their members.
#pragma once

#include "driver/suite.h"

MPI_Group world_group(void);

// World ranks from `first` on in steps of `step`, as far as the world goes.
typedef struct {
  int* ranks;
  int size;
} RankList;

RankList every(int step, int first);
RankList joined(RankList front, RankList back);
MPI_Group group_of(RankList list);

// Checks size, members and this rank's place, then frees the group.
#define EXPECT_MEMBERS(group, list) expect_members(THIS_LINE, group, list)
void expect_members(Place place, MPI_Group group, RankList list);
