// A duplicate has the same ranks and messages of its own.
#include "communicator/peers.h"

TEST(duplication, .on = ANY) {
  MPI_Comm copy;
  MPI_Comm_dup(here.comm, &copy);
  EXPECT_GIVES(MPI_IDENT, MPI_Comm_compare, copy, copy);
  EXPECT_GIVES(MPI_CONGRUENT, MPI_Comm_compare, here.comm, copy);

  const int sent[] = {1, 2};
  int received[] = {1, 2};
  MPI_Request sends[2];
  MPI_Status statuses[2];
  MPI_Isend(&sent[0], 1, MPI_INT, here.next, 0, here.comm, &sends[0]);
  MPI_Isend(&sent[1], 1, MPI_INT, here.next, 0, copy, &sends[1]);
  MPI_Recv(&received[0], 1, MPI_INT, here.previous, MPI_ANY_TAG, copy, MPI_STATUS_IGNORE);
  MPI_Recv(&received[1], 1, MPI_INT, here.previous, MPI_ANY_TAG, here.comm, MPI_STATUS_IGNORE);
  MPI_Waitall(2, sends, statuses);
  if (here.previous != MPI_PROC_NULL) EXPECT_INTS(received, 2, 1);
  EXPECT_PEERS(copy, peers_every(1, 0));
}
