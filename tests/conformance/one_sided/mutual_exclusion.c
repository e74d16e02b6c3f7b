// Under an exclusive lock, each rank marks its own slot and reads the others. The numbers of marks
// seen are then 0, 1, 2 and so on, each once.
#include "one_sided/windows.h"

TEST(mutual_exclusion, .on = INTRA) {
  int* marks = scratch(here.size * sizeof(int));
  int* seen = scratch(here.size * sizeof(int));
  MPI_Win window = create_window(marks, here.is_root ? here.size * sizeof(int) : 0, sizeof(int));
  const int mark = 1;
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, here.root, 0, window);
  MPI_Put(&mark, 1, MPI_INT, here.root, here.rank, 1, MPI_INT, window);
  for (int slot = 0; slot < here.size; ++slot) {
    if (slot != here.rank) MPI_Get(&seen[slot], 1, MPI_INT, here.root, slot, 1, MPI_INT, window);
  }
  MPI_Win_unlock(here.root, window);

  int place = 0;
  for (int slot = 0; slot < here.size; ++slot) place += seen[slot];
  int places[here.size];
  MPI_Allgather(&place, 1, MPI_INT, places, 1, MPI_INT, here.comm);
  for (int rank = 0; rank < here.size; ++rank) EXPECT(rank == here.rank || places[rank] != place);
  free_window(window);
}
