// Operations that are under way outlive their communicator's handle.
#include "driver/suite.h"

TEST(freed_while_in_use, .on = INTRA) {
  MPI_Comm copy;
  MPI_Comm_dup(here.comm, &copy);
  Buffer* received = incoming();
  MPI_Request requests[2];
  MPI_Irecv(received->data, 1, MPI_INT, MPI_ANY_SOURCE, 3, copy, &requests[0]);
  MPI_Issend(outgoing(message_to(here.next))->data, 1, MPI_INT, here.next, 3, copy, &requests[1]);
  MPI_Comm_free(&copy);
  MPI_Status statuses[2];
  MPI_Waitall(2, requests, statuses);
  EXPECT_STATUS(statuses[0], here.previous, 3);
  EXPECT_HOLDS(received, message_from(here.previous));
}
