// The target's unit scales the displacement, and the target type lays the data out there, though
// only the origin ever made that type.
#include "one_sided/windows.h"

TEST(target_layout, .on = INTRA) {
  int exposed[8] = {0};
  int ints_per_unit = 1 + here.rank % 2;
  MPI_Win window = create_window(exposed, sizeof exposed, ints_per_unit * (int)sizeof(int));
  MPI_Aint third_int = here.next % 2 ? 1 : 2;
  MPI_Datatype scattered;
  MPI_Type_indexed(2, INTS(1, 2), INTS(4, 0), MPI_INT, &scattered);
  MPI_Type_commit(&scattered);
  const int values[] = {7, 8, 9};
  MPI_Win_fence(0, window);
  MPI_Put(values, 3, MPI_INT, here.next, third_int, 1, scattered, window);
  MPI_Type_free(&scattered);
  MPI_Win_fence(0, window);
  EXPECT_INTS(exposed, 0, 0, 8, 9, 0, 0, 7, 0);
  free_window(window);
}
