#include "driver/suite.h"

TEST(bad_intercommunicator_calls, .on = INTER, .errors_return = true) {
  MPI_Comm comm;
  int sum = 0;
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Scan(INTS(1), &sum, 1, MPI_INT, MPI_SUM, here.comm));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Exscan(INTS(1), &sum, 1, MPI_INT, MPI_SUM, here.comm));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Cart_create(here.comm, 1, INTS(1), INTS(false), false, &comm));
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, here.comm));
  EXPECT_ERROR(MPI_ERR_ROOT, MPI_Bcast(&sum, 1, MPI_INT, here.peers, here.comm));
}
