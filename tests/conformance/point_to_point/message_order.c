// A tiny message does not overtake a large one, whether the receives come early or late.
#include "point_to_point/modes.h"

TEST(message_order, .on = RING, .with_data = true) {
  enum { MESSAGES = 4 };
  const int counts[MESSAGES] = {here.count, here.count > 0, here.count, 0};
  Buffer* received[MESSAGES];
  MPI_Request requests[2 * MESSAGES];
  MPI_Status statuses[2 * MESSAGES];
  for (int i = 0; i < MESSAGES; ++i) received[i] = incoming();

  for (int i = 0; i < MESSAGES / 2; ++i) requests[i] = start_receive(received[i], TAG);
  for (int i = 0; i < MESSAGES; ++i) {
    MPI_Isend(outgoing(to_next(i))->data, counts[i], here.type, here.next, TAG, here.comm,
              &requests[MESSAGES + i]);
  }
  await_next();
  for (int i = MESSAGES / 2; i < MESSAGES; ++i) requests[i] = start_receive(received[i], TAG);
  MPI_Waitall(2 * MESSAGES, requests, statuses);

  for (int i = 0; i < MESSAGES; ++i) {
    EXPECT_GIVES(counts[i], MPI_Get_count, &statuses[i], here.type);
    predict(received[i], 0, counts[i], from_previous(i));
    EXPECT_AS_PREDICTED(received[i]);
  }
}
