// A shift along the ring does not deadlock, with two buffers or with one.
#include "point_to_point/modes.h"

TEST(sendrecv, .on = RING, .with_data = true) {
  Buffer* sent = outgoing(to_next(TAG));
  Buffer* received = incoming();
  MPI_Status status;
  MPI_Sendrecv(sent->data, here.count, here.type, here.next, TAG, received->data, here.count,
               here.type, here.previous, TAG, here.comm, &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT_HOLDS(received, from_previous(TAG));

  Buffer* replaced = outgoing(to_next(1));
  MPI_Sendrecv_replace(replaced->data, here.count, here.type, here.next, 1, here.previous, 1,
                       here.comm, &status);
  EXPECT_STATUS(status, here.previous, 1);
  EXPECT_HOLDS(replaced, from_previous(1));
}
