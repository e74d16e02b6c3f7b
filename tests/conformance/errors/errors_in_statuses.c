// A call that completes many requests tells in the statuses which of them failed.
#include "driver/suite.h"

TEST(errors_in_statuses, .on = RING, .errors_return = true) {
  int received[2];
  MPI_Request requests[2];
  MPI_Status statuses[2];
  for (int tag = 0; tag < 2; ++tag) {
    MPI_Irecv(&received[tag], 1, MPI_INT, here.previous, tag, here.comm, &requests[tag]);
    statuses[tag].MPI_ERROR = MPI_ERR_OTHER;
  }
  MPI_Send(INTS(5), 1, MPI_INT, here.next, 0, here.comm);
  MPI_Send(INTS(6, 7), 2, MPI_INT, here.next, 1, here.comm);
  await_next();
  EXPECT_ERROR(MPI_ERR_IN_STATUS, MPI_Waitall(2, requests, statuses));
  EXPECT_ERROR(MPI_SUCCESS, statuses[0].MPI_ERROR);
  EXPECT_ERROR(MPI_ERR_TRUNCATE, statuses[1].MPI_ERROR);
  EXPECT_EQUAL(received[0], 5);
}
