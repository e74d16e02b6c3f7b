#include "one_sided/windows.h"

TEST(allocated_window, .on = INTRA) {
  int* memory;
  MPI_Win window;
  MPI_Win_allocate(16 * sizeof(int), sizeof(int), MPI_INFO_NULL, here.comm, &memory, &window);
  watch_window(window, MPI_WIN_FLAVOR_ALLOCATE);
  memory[0] = memory[1] = UNSET;
  MPI_Win_fence(0, window);
  MPI_Put(&here.rank, 1, MPI_INT, here.next, 1, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  EXPECT_INTS(memory, UNSET, here.previous);
  free_window(window);
}
