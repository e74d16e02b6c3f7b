// A collective's request cannot be given up, and brings the errors that show only later.
#include "driver/suite.h"

TEST(bad_collective_requests, .on = INTRA, .errors_return = true) {
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Ibarrier(here.comm, NULL));
  MPI_Request request;
  MPI_Ibarrier(here.comm, &request);
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Cancel(&request));
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Request_free(&request));
  EXPECT_ERROR(MPI_ERR_REQUEST, MPI_Start(&request));
  EXPECT_EQUAL(MPI_Wait(&request, MPI_STATUS_IGNORE), MPI_SUCCESS);

  // The root has room for half of each part.
  const int own[] = {1, 2};
  int* all = scratch(here.size * sizeof(int));
  int* counts = scratch(here.size * sizeof(int));
  int* places = scratch(here.size * sizeof(int));
  for (int rank = 0; rank < here.size; ++rank) {
    counts[rank] = 1;
    places[rank] = rank;
  }
  const int code = MPI_Igatherv(own, 2, MPI_INT, all, counts, places, MPI_INT, here.root, here.comm,
                                &started_request);
  EXPECT_ERROR(here.is_root ? MPI_ERR_TRUNCATE : MPI_SUCCESS, wait_if_started(code));
}
