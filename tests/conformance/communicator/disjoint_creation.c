// Since MPI-2.2, ranks may pass different groups to one call, if those do not overlap.
#include "communicator/peers.h"

TEST(disjoint_creation, .on = INTRA) {
  RankList same_parity = peers_every(2, here.rank % 2);
  MPI_Group group = group_of(same_parity);
  MPI_Comm made;
  MPI_Comm_create(here.comm, group, &made);
  MPI_Group_free(&group);
  EXPECT_PEERS(made, same_parity);
}
