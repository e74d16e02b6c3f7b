// MPI_Testall completes all requests or none. MPI_Request_get_status only looks.
#include "point_to_point/modes.h"

TEST(testall, .on = RING) {
  Buffer* received[] = {incoming(), incoming()};
  MPI_Request requests[] = {start_receive(received[0], 0), start_receive(received[1], 1)};
  MPI_Status statuses[2];
  int done = false;
  finish(start_send(to_next(0), 0));
  while (!done) MPI_Request_get_status(requests[0], &done, &statuses[0]);
  EXPECT_STATUS(statuses[0], here.previous, 0);

  MPI_Testall(2, requests, &done, statuses);
  EXPECT_EQUAL(done, false);
  EXPECT(requests[0] != MPI_REQUEST_NULL && requests[1] != MPI_REQUEST_NULL);

  await_next();
  finish(start_send(to_next(1), 1));
  while (!done) MPI_Testall(2, requests, &done, statuses);
  for (int tag = 0; tag < 2; ++tag) {
    EXPECT(requests[tag] == MPI_REQUEST_NULL);
    EXPECT_STATUS(statuses[tag], here.previous, tag);
    EXPECT_HOLDS(received[tag], from_previous(tag));
  }
}
