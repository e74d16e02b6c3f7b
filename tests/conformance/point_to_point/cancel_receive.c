// A cancelled receive takes no later message. One that has been satisfied stays so.
#include "point_to_point/modes.h"

TEST(cancel_receive, .on = RING) {
  MPI_Status status;
  MPI_Request request = start_receive(incoming(), TAG);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  EXPECT_GIVES(true, MPI_Test_cancelled, &status);
  await_next();

  Buffer* received = incoming();
  request = start_receive(received, TAG);
  finish(start_send(to_next(TAG), TAG));
  for (int done = false; !done;) MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  EXPECT_GIVES(false, MPI_Test_cancelled, &status);
  EXPECT_HOLDS(received, from_previous(TAG));
}
