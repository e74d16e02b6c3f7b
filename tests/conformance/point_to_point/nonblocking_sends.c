// Each mode delivers to a posted receive, and polling alone completes both ends.
#include "point_to_point/modes.h"

TEST(nonblocking_sends, .on = RING, .with_data = true) {
  RequestSend* const sends[SEND_MODES] = {MPI_Isend, MPI_Issend, MPI_Irsend, MPI_Ibsend};
  attach_room_for(1);
  Buffer* received = incoming();
  for (int mode = 0; mode < SEND_MODES; ++mode) {
    MPI_Request receive = start_receive(received, mode);
    await_next();
    MPI_Request send;
    sends[mode](outgoing(to_next(mode))->data, here.count, here.type, here.next, mode, here.comm,
                &send);

    MPI_Status status;
    for (int done = false; !done;) MPI_Test(&send, &done, MPI_STATUS_IGNORE);
    for (int done = false; !done;) MPI_Test(&receive, &done, &status);
    EXPECT(send == MPI_REQUEST_NULL && receive == MPI_REQUEST_NULL);
    EXPECT_STATUS(status, here.previous, mode);
    EXPECT_HOLDS(received, from_previous(mode));
  }
  detach_room();
}
