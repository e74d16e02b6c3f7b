// Contexts stay apart though each rank has made a different number of communicators before.
#include "driver/suite.h"

TEST(many_communicators, .on = WORLD_ONLY) {
  enum { COPIES = 40 };
  MPI_Comm private_copies[COPIES];
  MPI_Comm copies[COPIES];
  MPI_Request sends[COPIES];
  int numbers[COPIES];
  for (int i = 0; i < COPIES; ++i) {
    private_copies[i] = MPI_COMM_NULL;
    if (i % (here.rank + 2) == 0) MPI_Comm_dup(MPI_COMM_SELF, &private_copies[i]);
    MPI_Comm_dup(here.comm, &copies[i]);
    numbers[i] = i;
    MPI_Isend(&numbers[i], 1, MPI_INT, here.next, 0, copies[i], &sends[i]);
  }
  for (int i = COPIES - 1; i >= 0; --i) {
    int number = UNSET;
    MPI_Recv(&number, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, copies[i], MPI_STATUS_IGNORE);
    EXPECT_EQUAL(number, i);
  }
  for (int i = 0; i < COPIES; ++i) {
    MPI_Wait(&sends[i], MPI_STATUS_IGNORE);
    MPI_Comm_free(&copies[i]);
    if (private_copies[i] == MPI_COMM_NULL) continue;
    EXPECT_GIVES(MPI_CONGRUENT, MPI_Comm_compare, private_copies[i], MPI_COMM_SELF);
    MPI_Comm_free(&private_copies[i]);
  }
}
