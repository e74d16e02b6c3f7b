// Keys order the ranks, and the old order breaks ties. A colour needs both sides of an
// intercommunicator.
#include "communicator/peers.h"

TEST(splitting, .on = ANY) {
  MPI_Comm part;
  MPI_Comm_split(here.comm, 7, -here.rank, &part);
  EXPECT_GIVES(here.size - 1 - here.rank, MPI_Comm_rank, part);
  bool order_changed = here.size > 1 || here.peers > 1;
  EXPECT_GIVES(order_changed ? MPI_SIMILAR : MPI_CONGRUENT, MPI_Comm_compare, here.comm, part);
  EXPECT_PEERS(part, peers_every(-1, here.peers - 1));

  int colour = here.rank % 3;
  MPI_Comm_split(here.comm, colour == 1 ? MPI_UNDEFINED : colour, 0, &part);
  if (colour == 1 || colour >= here.peers) {
    EXPECT(part == MPI_COMM_NULL);
    return;
  }
  if (here.size > 1) EXPECT_GIVES(MPI_UNEQUAL, MPI_Comm_compare, here.comm, part);
  EXPECT_PEERS(part, peers_every(3, colour));
}
