// An exposure epoch lasts until its origin completes, even one that moves nothing.
#include "one_sided/windows.h"

TEST(unfinished_epoch, .on = INTRA) {
  MPI_Win window = create_window(NULL, 0, 1);
  MPI_Group origin = group_of_rank(here.previous);
  MPI_Group target = group_of_rank(here.next);
  MPI_Win_post(origin, 0, window);
  MPI_Win_start(target, 0, window);
  EXPECT_GIVES(false, MPI_Win_test, window);
  await_next();
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  MPI_Group_free(&origin);
  MPI_Group_free(&target);
  free_window(window);
}
