// A send is either cancelled or delivered, and waiting for it needs no receive.
#include "point_to_point/modes.h"

TEST(cancel_send, .on = RING, .with_data = true) {
  MPI_Request send = start_send(to_next(TAG), TAG);
  MPI_Status status;
  int cancelled = UNSET;
  MPI_Cancel(&send);
  MPI_Wait(&send, &status);
  MPI_Test_cancelled(&status, &cancelled);

  MPI_Sendrecv_replace(&cancelled, 1, MPI_INT, here.next, 0, here.previous, 0, here.comm, &status);
  if (!cancelled) EXPECT_TO_RECEIVE(TAG);
  int found = UNSET;
  MPI_Iprobe(here.previous, TAG, here.comm, &found, &status);
  EXPECT_EQUAL(found, false);
}
