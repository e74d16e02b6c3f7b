// Probing describes a message without taking it, and sees no other tag's.
#include "point_to_point/modes.h"

TEST(probe, .on = RING, .with_data = true) {
  MPI_Request send = start_send(to_next(TAG), TAG);
  MPI_Status status;
  int found = false;
  while (!found) MPI_Iprobe(MPI_ANY_SOURCE, TAG, here.comm, &found, &status);
  EXPECT_STATUS(status, here.previous, TAG);

  MPI_Iprobe(here.previous, TAG + 1, here.comm, &found, &status);
  EXPECT_EQUAL(found, false);

  MPI_Probe(here.previous, MPI_ANY_TAG, here.comm, &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT_TO_RECEIVE(TAG);
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, here.comm, &found, MPI_STATUS_IGNORE);
  EXPECT_EQUAL(found, false);
  finish(send);
}
