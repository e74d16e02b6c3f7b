#include "driver/suite.h"

TEST(bad_requests, .errors_return = true) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Status status;
  int index;
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Start(&request));
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Cancel(&request));
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Request_free(&request));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Wait(NULL, &status));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Test(&request, NULL, &status));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Waitall(-1, &request, &status));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Waitany(-1, &request, &index, &status));

  // Only an inactive persistent request can be started.
  MPI_Irecv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &request);
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Start(&request));
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);

  MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &request);
  MPI_Start(&request);
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Start(&request));
  MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF);
  MPI_Wait(&request, &status);
  MPI_Request_free(&request);
}
