// A message arrives though its request and its datatype were freed while it was under way.
#include "point_to_point/modes.h"

TEST(freed_while_pending, .on = RING, .with_data = true) {
  Buffer* received = incoming();
  MPI_Datatype whole;
  MPI_Type_contiguous(here.count, here.type, &whole);
  MPI_Type_commit(&whole);
  MPI_Request send;
  MPI_Request receive;
  MPI_Isend(outgoing(to_next(TAG))->data, 1, whole, here.next, TAG, here.comm, &send);
  MPI_Request_free(&send);
  EXPECT(send == MPI_REQUEST_NULL);
  MPI_Irecv(received->data, 1, whole, here.previous, TAG, here.comm, &receive);
  MPI_Type_free(&whole);
  finish(receive);
  EXPECT_HOLDS(received, from_previous(TAG));
  await_next();  // only now is the send buffer known to be free
}
