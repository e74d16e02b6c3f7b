// A request to receive from MPI_PROC_NULL gives the status that the blocking call gives.
#include "point_to_point/modes.h"

TEST(null_process_request, .on = ANY) {
  Buffer* untouched = incoming();
  MPI_Request request;
  MPI_Status status;
  here.count = 0;
  MPI_Irecv(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, here.comm, &request);
  MPI_Wait(&request, &status);
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);

  status.MPI_SOURCE = UNSET;
  MPI_Recv_init(untouched->data, 1, MPI_INT, MPI_PROC_NULL, TAG, here.comm, &request);
  MPI_Start(&request);
  MPI_Wait(&request, &status);
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);
  MPI_Request_free(&request);
}
