// Data travels in the order of the type map, so a plain array of the basic type can receive it.
#include "driver/suite.h"

TEST(type_signature, .on = RING, .with_data = true) {
  MPI_Datatype basic = here.layout->made_of;
  int elements = here.count * here.layout->basic_elements;
  Buffer* buffer = outgoing(message_to(here.next));
  MPI_Status status;
  if (basic == MPI_DATATYPE_NULL) {
    MPI_Sendrecv_replace(buffer->data, here.count, here.type, here.next, 0, here.previous, 0,
                         here.comm, &status);
    EXPECT_HOLDS(buffer, message_from(here.previous));
  } else {
    Byte* plain = scratch(payload_bytes(here.count));
    MPI_Sendrecv(buffer->data, here.count, here.type, here.next, 0, plain, elements, basic,
                 here.previous, 0, here.comm, &status);
    EXPECT_PAYLOAD(plain, message_from(here.previous));
  }
  if (here.layout->construct) EXPECT_GIVES(elements, MPI_Get_elements, &status, here.type);
}
