// Of the posted receives that match a message, the earliest gets it, wildcard or not.
#include "point_to_point/modes.h"

TEST(receive_order, .on = RING) {
  const int sources[] = {MPI_ANY_SOURCE, here.previous, here.previous, MPI_ANY_SOURCE,
                         here.previous};
  const int tags[] = {TAG, TAG, MPI_ANY_TAG, MPI_ANY_TAG, TAG};
  enum { MESSAGES = LENGTH(tags) };
  int received[MESSAGES];
  MPI_Request requests[MESSAGES];
  MPI_Status statuses[MESSAGES];
  for (int i = 0; i < MESSAGES; ++i) {
    MPI_Irecv(&received[i], 1, MPI_INT, sources[i], tags[i], here.comm, &requests[i]);
  }
  for (int i = 0; i < MESSAGES; ++i) MPI_Send(&i, 1, MPI_INT, here.next, TAG, here.comm);
  MPI_Waitall(MESSAGES, requests, statuses);
  EXPECT_INTS(received, 0, 1, 2, 3, 4);
}
