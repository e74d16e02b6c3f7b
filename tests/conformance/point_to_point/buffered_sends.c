// Buffered sends return before any receive is posted, and their messages wait in order.
#include "point_to_point/modes.h"

TEST(buffered_sends, .on = RING, .with_data = true) {
  enum { MESSAGES = 3 };
  attach_room_for(MESSAGES);
  Buffer* buffer = blank(here.count);
  for (int i = 0; i < MESSAGES; ++i) {
    fill(buffer, 0, here.count, to_next(i));
    MPI_Bsend(buffer->data, here.count, here.type, here.next, TAG, here.comm);
  }
  await_next();
  for (int i = 0; i < MESSAGES; ++i) {
    MPI_Recv(buffer->data, here.count, here.type, here.previous, TAG, here.comm, MPI_STATUS_IGNORE);
    EXPECT_HOLDS(buffer, from_previous(i));
  }
  detach_room();
}
