// The ranks of the group get a communicator in its order, and the others none.
#include "communicator/peers.h"

TEST(creation, .on = ANY) {
  MPI_Group all;
  MPI_Group chosen;
  MPI_Comm_group(here.comm, &all);
  MPI_Group_range_incl(all, 1, (int[][3]){{here.size - 1, 0, -2}}, &chosen);
  MPI_Comm made;
  MPI_Comm_create(here.comm, chosen, &made);
  MPI_Group_free(&chosen);
  MPI_Group_free(&all);
  if ((here.size - 1 - here.rank) % 2) {
    EXPECT(made == MPI_COMM_NULL);
  } else {
    EXPECT_PEERS(made, peers_every(-2, here.peers - 1));
  }
}
