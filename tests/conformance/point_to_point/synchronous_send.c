// A synchronous send cannot complete before its receive is posted.
#include "point_to_point/modes.h"

TEST(synchronous_send, .on = RING, .with_data = true) {
  MPI_Request send;
  MPI_Issend(outgoing(to_next(TAG))->data, here.count, here.type, here.next, TAG, here.comm, &send);
  MPI_Probe(here.previous, TAG, here.comm, MPI_STATUS_IGNORE);
  await_next();
  int done = UNSET;
  MPI_Test(&send, &done, MPI_STATUS_IGNORE);
  EXPECT_EQUAL(done, false);

  // Holds the receiver back until the sender has looked.
  MPI_Request permission = start_send(to_next(0), 0);
  EXPECT_TO_RECEIVE(0);
  EXPECT_TO_RECEIVE(TAG);
  finish(permission);
  finish(send);
}
