// Accumulates under shared locks lose no update.
#include "one_sided/windows.h"

TEST(shared_counters, .on = INTRA) {
  enum { ROUNDS = 5 };
  int counters[] = {0, 0, 0, -1};
  MPI_Win window = create_window(counters, sizeof counters, sizeof(int));
  const int one = 1;
  const int located[] = {here.rank + 1, here.rank};
  for (int round = 0; round < ROUNDS; ++round) {
    MPI_Win_lock(MPI_LOCK_SHARED, here.root, 0, window);
    MPI_Accumulate(&one, 1, MPI_INT, here.root, 0, 1, MPI_INT, MPI_SUM, window);
    MPI_Accumulate(&here.rank, 1, MPI_INT, here.root, 1, 1, MPI_INT, MPI_MAX, window);
    MPI_Accumulate(located, 1, MPI_2INT, here.root, 2, 1, MPI_2INT, MPI_MAXLOC, window);
    MPI_Win_unlock(here.root, window);
  }
  free_window(window);
  if (here.is_root)
    EXPECT_INTS(counters, ROUNDS * here.size, here.size - 1, here.size, here.size - 1);
}
