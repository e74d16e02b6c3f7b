// Null and inactive requests complete at once, with an empty status.
#include <string.h>

#include "point_to_point/modes.h"

static void expect_empty(Place place, MPI_Status* status) {
  expect_status(place, status, MPI_ANY_SOURCE, MPI_ANY_TAG);
  EXPECT_GIVES(false, MPI_Test_cancelled, status);
  memset(status, 1, sizeof *status);
}

TEST(idle_requests, .on = WORLD_ONLY) {
  here.count = 0;
  MPI_Request idle[2] = {MPI_REQUEST_NULL};
  MPI_Recv_init(NULL, 0, MPI_INT, here.previous, TAG, here.comm, &idle[1]);
  MPI_Status statuses[2];
  memset(statuses, 1, sizeof statuses);
  for (int i = 0; i < 2; ++i) {
    int done = false;
    MPI_Wait(&idle[i], statuses);
    expect_empty(THIS_LINE, statuses);
    MPI_Test(&idle[i], &done, statuses);
    EXPECT(done);
    expect_empty(THIS_LINE, statuses);
  }
  MPI_Waitall(2, idle, statuses);
  expect_empty(THIS_LINE, &statuses[0]);
  expect_empty(THIS_LINE, &statuses[1]);

  int answers[5] = {UNSET, UNSET, UNSET, UNSET, UNSET};
  int indices[2];
  MPI_Waitany(2, idle, &answers[0], statuses);
  expect_empty(THIS_LINE, statuses);
  MPI_Testany(2, idle, &answers[1], &answers[2], statuses);
  MPI_Waitsome(2, idle, &answers[3], indices, statuses);
  MPI_Testsome(2, idle, &answers[4], indices, statuses);
  EXPECT_INTS(answers, MPI_UNDEFINED, MPI_UNDEFINED, true, MPI_UNDEFINED, MPI_UNDEFINED);
  EXPECT(idle[1] != MPI_REQUEST_NULL);
  MPI_Request_free(&idle[1]);
}
