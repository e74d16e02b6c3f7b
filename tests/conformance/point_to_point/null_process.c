// Communication with MPI_PROC_NULL completes at once and moves nothing.
#include "point_to_point/modes.h"

TEST(null_process, .on = ANY) {
  Buffer* untouched = incoming();
  MPI_Status status;
  here.count = 0;
  MPI_Ssend(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, here.comm);
  MPI_Bsend(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, here.comm);
  MPI_Recv(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, here.comm, &status);
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);

  status.MPI_SOURCE = UNSET;
  MPI_Probe(MPI_PROC_NULL, TAG, here.comm, &status);
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);

  status.MPI_SOURCE = UNSET;
  MPI_Sendrecv_replace(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, MPI_PROC_NULL, TAG,
                       here.comm, &status);
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);
}
