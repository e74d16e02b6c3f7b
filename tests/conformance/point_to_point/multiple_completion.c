// Each way to complete one of many requests reports just the one whose message was sent.
#include "point_to_point/modes.h"

enum { PENDING = 3 };
typedef int CompleteOne(MPI_Request* requests, MPI_Status* status);

static int by_waitany(MPI_Request* requests, MPI_Status* status) {
  int index = UNSET;
  MPI_Waitany(PENDING, requests, &index, status);
  return index;
}

static int by_testany(MPI_Request* requests, MPI_Status* status) {
  int index = UNSET;
  for (int done = false; !done;) MPI_Testany(PENDING, requests, &index, &done, status);
  return index;
}

static int by_waitsome(MPI_Request* requests, MPI_Status* statuses) {
  int completed = UNSET;
  int indices[PENDING];
  MPI_Waitsome(PENDING, requests, &completed, indices, statuses);
  EXPECT_EQUAL(completed, 1);
  return indices[0];
}

static int by_testsome(MPI_Request* requests, MPI_Status* statuses) {
  int completed = 0;
  int indices[PENDING];
  while (completed == 0) MPI_Testsome(PENDING, requests, &completed, indices, statuses);
  EXPECT_EQUAL(completed, 1);
  return indices[0];
}

TEST(multiple_completion, .on = RING) {
  CompleteOne* const ways[] = {by_waitany, by_testany, by_waitsome, by_testsome};
  for (int way = 0; way < LENGTH(ways); ++way) {
    Buffer* received[PENDING];
    MPI_Request requests[PENDING];
    for (int tag = 0; tag < PENDING; ++tag) {
      received[tag] = incoming();
      requests[tag] = start_receive(received[tag], tag);
    }
    for (int tag = PENDING - 1; tag >= 0; --tag) {
      await_next();
      finish(start_send(to_next(tag), tag));
      MPI_Status statuses[PENDING];
      EXPECT_EQUAL(ways[way](requests, statuses), tag);
      EXPECT(requests[tag] == MPI_REQUEST_NULL);
      EXPECT_STATUS(statuses[0], here.previous, tag);
      EXPECT_HOLDS(received[tag], from_previous(tag));
    }
  }
}
