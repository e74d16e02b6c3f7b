// A message shorter than the receive buffer leaves the rest of it alone.
#include "point_to_point/modes.h"

TEST(short_message, .on = RING, .with_data = true) {
  MPI_Request send = start_send(to_next(TAG), TAG);
  int room = 2 * here.count + 1;
  Buffer* received = blank(room);
  MPI_Status status;
  MPI_Recv(received->data, room, here.type, here.previous, TAG, here.comm, &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT_HOLDS(received, from_previous(TAG));
  finish(send);
}
