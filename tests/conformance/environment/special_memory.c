#include "driver/suite.h"

TEST(special_memory, .on = WORLD_ONLY) {
  enum { INTEGERS = 5000 };
  int* memory = NULL;
  MPI_Alloc_mem(INTEGERS * sizeof(int), MPI_INFO_NULL, &memory);
  for (int i = 0; i < INTEGERS; ++i) memory[i] = i + here.rank;
  MPI_Bcast(memory, INTEGERS, MPI_INT, 1, here.comm);
  EXPECT(memory[0] == 1 && memory[INTEGERS - 1] == INTEGERS);
  EXPECT_EQUAL(MPI_Free_mem(memory), MPI_SUCCESS);

  // Without a profiling tool, this has no effect to check.
  EXPECT_EQUAL(MPI_Pcontrol(1), MPI_SUCCESS);
}
