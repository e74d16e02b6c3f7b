// Every peer sends to every rank, which takes the messages as they come.
#include "driver/suite.h"

TEST(wildcards, .on = ANY, .with_data = true) {
  MPI_Request sends[here.peers];
  for (int peer = 0; peer < here.peers; ++peer) {
    MPI_Isend(outgoing(message_to(peer))->data, here.count, here.type, peer, 100 + here.rank,
              here.comm, &sends[peer]);
  }
  bool* heard_from = scratch(here.peers * sizeof(bool));
  Buffer* received = incoming();
  for (int i = 0; i < here.peers; ++i) {
    MPI_Status status;
    MPI_Recv(received->data, here.count, here.type, MPI_ANY_SOURCE, MPI_ANY_TAG, here.comm,
             &status);
    int source = status.MPI_SOURCE;
    if (source < 0 || source >= here.peers || heard_from[source]) {
      FAIL("a message from %d was not due", source);
      continue;
    }
    heard_from[source] = true;
    EXPECT_STATUS(status, source, 100 + source);
    EXPECT_HOLDS(received, message_from(source));
  }
  for (int peer = 0; peer < here.peers; ++peer) MPI_Wait(&sends[peer], MPI_STATUS_IGNORE);
}
