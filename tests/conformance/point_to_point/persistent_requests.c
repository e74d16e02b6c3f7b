// A persistent request of each mode outlives its completion, and sends what the buffer holds then.
#include "point_to_point/modes.h"

TEST(persistent_requests, .on = RING, .with_data = true) {
  RequestSend* const creators[SEND_MODES] = {MPI_Send_init, MPI_Ssend_init, MPI_Rsend_init,
                                             MPI_Bsend_init};
  attach_room_for(2);
  Buffer* sent = blank(here.count);
  Buffer* received = incoming();
  MPI_Request requests[2];
  MPI_Recv_init(received->data, here.count, here.type, here.previous, TAG, here.comm, &requests[0]);
  for (int mode = 0; mode < SEND_MODES; ++mode) {
    creators[mode](sent->data, here.count, here.type, here.next, TAG, here.comm, &requests[1]);
    for (int round = 2 * mode; round < 2 * mode + 2; ++round) {
      fill(sent, 0, here.count, to_next(round));
      if (creators[mode] == MPI_Rsend_init) {
        MPI_Start(&requests[0]);
        await_next();
        MPI_Start(&requests[1]);
      } else {
        MPI_Startall(2, requests);
      }
      MPI_Status statuses[2];
      MPI_Waitall(2, requests, statuses);
      EXPECT_STATUS(statuses[0], here.previous, TAG);
      EXPECT_HOLDS(received, from_previous(round));
    }
    MPI_Request_free(&requests[1]);
    EXPECT(requests[1] == MPI_REQUEST_NULL);
  }
  MPI_Request_free(&requests[0]);
  detach_room();
}
