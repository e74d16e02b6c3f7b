// Hundreds of messages wait unreceived, and keep their order within each tag.
#include "point_to_point/modes.h"

TEST(many_pending, .on = RING) {
  enum { MESSAGES = 300, TAGS = 3 };
  int numbers[MESSAGES];
  MPI_Request sends[MESSAGES];
  for (int i = 0; i < MESSAGES; ++i) {
    numbers[i] = i;
    MPI_Isend(&numbers[i], 1, MPI_INT, here.next, i % TAGS, here.comm, &sends[i]);
  }
  for (int tag = TAGS - 1; tag >= 0; --tag) {
    for (int i = tag; i < MESSAGES; i += TAGS) {
      int number = UNSET;
      MPI_Recv(&number, 1, MPI_INT, here.previous, tag, here.comm, MPI_STATUS_IGNORE);
      EXPECT_EQUAL(number, i);
    }
  }
  for (int i = 0; i < MESSAGES; ++i) finish(sends[i]);
}
