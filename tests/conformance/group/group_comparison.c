#include "group/members.h"

TEST(group_comparison, .on = WORLD_ONLY) {
  MPI_Group groups[] = {world_group(), group_of(every(1, 0)), group_of(every(-1, here.size - 1)),
                        group_of(every(1, 1))};
  EXPECT_GIVES(MPI_IDENT, MPI_Group_compare, groups[0], groups[1]);
  EXPECT_GIVES(MPI_SIMILAR, MPI_Group_compare, groups[0], groups[2]);
  EXPECT_GIVES(MPI_UNEQUAL, MPI_Group_compare, groups[0], groups[3]);

  int translated[3];
  MPI_Group_translate_ranks(groups[0], 3, INTS(0, 1, MPI_PROC_NULL), groups[3], translated);
  EXPECT_INTS(translated, MPI_UNDEFINED, 0, MPI_PROC_NULL);
  for (int i = 0; i < LENGTH(groups); ++i) MPI_Group_free(&groups[i]);
}
