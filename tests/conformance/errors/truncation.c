// A message too long for its receive writes nothing beyond the buffer, and the sender is unharmed.
#include "point_to_point/modes.h"

TEST(truncation, .on = RING, .with_data = true, .errors_return = true) {
  int room = here.count / 2;
  int expected = here.count ? MPI_ERR_TRUNCATE : MPI_SUCCESS;
  Buffer* received = blank(room);
  MPI_Request send = start_send(to_next(TAG), TAG);
  MPI_Status status;
  EXPECT_ERROR(expected,
               MPI_Recv(received->data, room, here.type, here.previous, TAG, here.comm, &status));
  EXPECT_ERROR(MPI_SUCCESS, MPI_Wait(&send, &status));
  fill(received, 0, room, contribution());  // what the buffer itself holds is undefined
  EXPECT_AS_PREDICTED(received);
}
