// Each lock is an epoch of its own, and they may end in any order.
#include "one_sided/windows.h"

TEST(several_locks, .on = INTRA) {
  int* senders = scratch(here.size * sizeof(int));
  MPI_Win window = create_window(senders, here.size * sizeof(int), sizeof(int));
  const int mark = here.rank + 1;
  for (int rank = 0; rank < here.size; ++rank) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
  for (int rank = 0; rank < here.size; ++rank) {
    MPI_Put(&mark, 1, MPI_INT, rank, here.rank, 1, MPI_INT, window);
    MPI_Win_unlock(rank, window);
  }
  free_window(window);
  for (int rank = 0; rank < here.size; ++rank) EXPECT_EQUAL(senders[rank], rank + 1);
}
