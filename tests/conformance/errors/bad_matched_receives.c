#include "driver/suite.h"

TEST(bad_matched_receives, .on = WORLD_ONLY, .errors_return = true) {
  int values[] = {1, 2};
  MPI_Message message = MPI_MESSAGE_NULL;
  EXPECT_FAILS(MPI_Mrecv(values, 1, MPI_INT, &message, MPI_STATUS_IGNORE));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Mprobe(here.size, 0, here.comm, &message, MPI_STATUS_IGNORE));

  MPI_Request send;
  MPI_Isend(values, 2, MPI_INT, here.next, 0, here.comm, &send);
  MPI_Mprobe(here.previous, 0, here.comm, &message, MPI_STATUS_IGNORE);
  int received;
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Mrecv(&received, -1, MPI_INT, &message, MPI_STATUS_IGNORE));
  EXPECT_ERROR(MPI_ERR_TRUNCATE, MPI_Mrecv(&received, 1, MPI_INT, &message, MPI_STATUS_IGNORE));
  MPI_Wait(&send, MPI_STATUS_IGNORE);
}
