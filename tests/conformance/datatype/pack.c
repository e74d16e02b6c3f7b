// Packed data can be received with its types, and typed data can be received packed.
#include "driver/suite.h"

TEST(pack, .on = RING, .with_data = true) {
  int room;
  MPI_Pack_size(here.count, here.type, here.comm, &room);
  Byte* packed = scratch(room);
  int first_part = here.count / 3;
  int second_part = here.count - first_part;

  Buffer* sent = outgoing(message_to(here.next));
  int position = 0;
  MPI_Pack(sent->data, first_part, here.type, packed, room, &position, here.comm);
  MPI_Pack(element(sent, first_part), second_part, here.type, packed, room, &position, here.comm);
  EXPECT(position <= room);
  Buffer* received = incoming();
  MPI_Sendrecv(packed, position, MPI_PACKED, here.next, 0, received->data, here.count, here.type,
               here.previous, 0, here.comm, MPI_STATUS_IGNORE);
  EXPECT_HOLDS(received, message_from(here.previous));

  MPI_Status status;
  MPI_Sendrecv(sent->data, here.count, here.type, here.next, 0, packed, room, MPI_PACKED,
               here.previous, 0, here.comm, &status);
  received = incoming();
  position = 0;
  MPI_Unpack(packed, room, &position, received->data, first_part, here.type, here.comm);
  MPI_Unpack(packed, room, &position, element(received, first_part), second_part, here.type,
             here.comm);
  EXPECT_GIVES(position, MPI_Get_count, &status, MPI_PACKED);
  EXPECT_HOLDS(received, message_from(here.previous));
}
