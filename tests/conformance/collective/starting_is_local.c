// Starting a collective waits for nobody, and it moves on while its rank is blocked in another
// call.
#include "driver/suite.h"

static void hear_from_previous(void) {
  if (here.rank > 0) MPI_Recv(NULL, 0, MPI_INT, here.previous, 0, here.comm, MPI_STATUS_IGNORE);
}

static void tell_next(void) {
  if (here.next > 0) MPI_Send(NULL, 0, MPI_INT, here.next, 0, here.comm);
}

TEST(starting_is_local, .on = INTRA) {
  int ranks = UNSET;
  const int one = 1;
  MPI_Request request;
  hear_from_previous();
  MPI_Iallreduce(&one, &ranks, 1, MPI_INT, MPI_SUM, here.comm, &request);
  if (here.next > 0) {
    int done = UNSET;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    EXPECT_EQUAL(done, false);
  }
  tell_next();

  // Only the first rank waits for the collective at first.
  hear_from_previous();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  tell_next();
  EXPECT_EQUAL(ranks, here.size);
}
