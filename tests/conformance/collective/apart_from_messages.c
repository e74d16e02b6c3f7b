// A wildcard receive sees nothing of the collectives that run while it is posted.
#include "driver/suite.h"

TEST(apart_from_messages, .on = ANY) {
  MPI_Request request;
  MPI_Irecv(incoming()->data, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, here.comm, &request);
  int peers = UNSET;
  EITHER(MPI_Allreduce, MPI_Iallreduce, INTS(1), &peers, 1, MPI_INT, MPI_SUM, here.comm);
  EXPECT_EQUAL(peers, here.peers);
  EITHER(MPI_Barrier, MPI_Ibarrier, here.comm);

  MPI_Status status;
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  EXPECT_GIVES(true, MPI_Test_cancelled, &status);
}
