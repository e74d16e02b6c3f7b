// Each mode delivers to a posted receive, and leaves the send buffer free for reuse on return.
#include "point_to_point/modes.h"

TEST(blocking_sends, .on = RING, .with_data = true) {
  BlockingSend* const sends[SEND_MODES] = {MPI_Send, MPI_Ssend, MPI_Rsend, MPI_Bsend};
  attach_room_for(1);
  Buffer* sent = blank(here.count);
  Buffer* received = incoming();
  for (int mode = 0; mode < SEND_MODES; ++mode) {
    MPI_Request request = start_receive(received, mode);
    await_next();
    fill(sent, 0, here.count, to_next(mode));
    sends[mode](sent->data, here.count, here.type, here.next, mode, here.comm);
    fill(sent, 0, here.count, contribution());

    MPI_Status status;
    MPI_Wait(&request, &status);
    EXPECT(request == MPI_REQUEST_NULL);
    EXPECT_STATUS(status, here.previous, mode);
    EXPECT_HOLDS(received, from_previous(mode));
  }
  detach_room();
}
