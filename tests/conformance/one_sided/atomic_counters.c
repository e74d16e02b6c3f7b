#include "one_sided/windows.h"

// Every number is drawn exactly once.
TEST(fetch_and_op, .on = INTRA) {
  enum { ROUNDS = 4 };
  int* counter = scratch(sizeof(int));
  MPI_Win window = create_window(counter, sizeof(int), 1);
  const int total = ROUNDS * here.size;
  int* draws = scratch(total * sizeof(int));
  MPI_Win_lock_all(0, window);
  for (int round = 0; round < ROUNDS; ++round) {
    int drawn = UNSET;
    MPI_Fetch_and_op(INTS(1), &drawn, MPI_INT, here.root, 0, MPI_SUM, window);
    MPI_Win_flush_local(here.root, window);
    if (drawn >= 0 && drawn < total) ++draws[drawn];
  }
  MPI_Win_unlock_all(window);
  MPI_Allreduce(MPI_IN_PLACE, draws, total, MPI_INT, MPI_SUM, here.comm);
  for (int number = 0; number < total; ++number) EXPECT_EQUAL(draws[number], 1);
  free_window(window);
}

// The ranks swap in their order, each once it finds its number. The root spins on its own memory.
TEST(compare_and_swap, .on = INTRA) {
  int* turn = scratch(sizeof(int));
  MPI_Win window = create_window(turn, sizeof(int), 1);
  const int next_turn = here.rank + 1;
  int found = UNSET;
  MPI_Win_lock_all(0, window);
  while (found != here.rank) {
    MPI_Compare_and_swap(&next_turn, &here.rank, &found, MPI_INT, here.root, 0, window);
    MPI_Win_flush(here.root, window);
    EXPECT(found <= here.rank);
  }
  MPI_Win_unlock_all(window);
  free_window(window);
  EXPECT_EQUAL(*turn, here.is_root ? here.size : 0);
}
