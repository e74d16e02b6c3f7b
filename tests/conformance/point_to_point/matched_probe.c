// A matching probe takes its message out of reach of all other probes and receives.
#include "point_to_point/modes.h"

TEST(matched_probe, .on = RING, .with_data = true) {
  MPI_Request sends[] = {start_send(to_next(TAG), TAG), MPI_REQUEST_NULL};
  sends[1] = start_send(to_next(TAG + 1), TAG);
  MPI_Message messages[2];
  MPI_Status status;
  MPI_Mprobe(MPI_ANY_SOURCE, TAG, here.comm, &messages[0], &status);
  EXPECT_STATUS(status, here.previous, TAG);
  int found = false;
  while (!found) MPI_Improbe(here.previous, TAG, here.comm, &found, &messages[1], &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT(MPI_Message_f2c(MPI_Message_c2f(messages[1])) == messages[1]);
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, here.comm, &found, MPI_STATUS_IGNORE);
  EXPECT_EQUAL(found, false);

  Buffer* second = incoming();
  MPI_Mrecv(second->data, here.count, here.type, &messages[1], &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT_HOLDS(second, from_previous(TAG + 1));
  Buffer* first = incoming();
  MPI_Request receive;
  MPI_Imrecv(first->data, here.count, here.type, &messages[0], &receive);
  EXPECT(messages[0] == MPI_MESSAGE_NULL && messages[1] == MPI_MESSAGE_NULL);
  MPI_Wait(&receive, &status);
  EXPECT_STATUS(status, here.previous, TAG);
  EXPECT_HOLDS(first, from_previous(TAG));
  finish(sends[0]);
  finish(sends[1]);
}

TEST(matched_probe_of_nobody, .on = ANY) {
  MPI_Message message;
  MPI_Status status;
  MPI_Mprobe(MPI_PROC_NULL, TAG, here.comm, &message, &status);
  EXPECT(message == MPI_MESSAGE_NO_PROC);
  MPI_Mrecv(incoming()->data, 1, MPI_INT, &message, &status);
  EXPECT(message == MPI_MESSAGE_NULL);
  here.count = 0;
  EXPECT_STATUS(status, MPI_PROC_NULL, MPI_ANY_TAG);
}
