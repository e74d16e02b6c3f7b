// Nobody leaves the barrier before a late peer has entered it. A rank that leaves tells the late
// one, which must hear nothing while it dawdles.
#include "driver/suite.h"

TEST(barrier, .on = ANY) {
  if (here.is_root) {
    int heard = false;
    for (double start = MPI_Wtime(); !heard && MPI_Wtime() < start + 2e-3;) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, here.comm, &heard, MPI_STATUS_IGNORE);
    }
    EXPECT(!heard);
  }
  EITHER(MPI_Barrier, MPI_Ibarrier, here.comm);

  MPI_Request request = MPI_REQUEST_NULL;
  if (here.is_leaf) MPI_Isend(NULL, 0, MPI_INT, here.root, 0, here.comm, &request);
  for (int peer = 0; here.is_root && peer < here.peers; ++peer) {
    MPI_Recv(NULL, 0, MPI_INT, peer, 0, here.comm, MPI_STATUS_IGNORE);
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}
