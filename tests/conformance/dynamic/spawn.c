// Only the root's command counts. The children get a world of their own.
#include "dynamic/children.h"

TEST(spawn, .on = INTRA) {
  char* arguments[] = {"12", NULL};
  int codes[] = {UNSET, UNSET};
  MPI_Comm children;
  MPI_Comm_spawn(here.is_root ? own_program() : "ignored", arguments, 2, MPI_INFO_NULL, here.root,
                 here.comm, &children, codes);
  EXPECT_INTS(codes, MPI_SUCCESS, MPI_SUCCESS);
  const ChildReport expected[] = {{0, 2, here.size, 0, 12}, {1, 2, here.size, 0, 12}};
  meet_children(children, expected, LENGTH(expected));
}
