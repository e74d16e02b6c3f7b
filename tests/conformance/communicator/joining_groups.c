// The even and the odd ranks meet through their last members, and merge in either order.
#include "communicator/peers.h"

TEST(joining_groups, .on = WORLD_ONLY) {
  int parity = here.rank % 2;
  RankList own = every(2, parity);
  RankList others = every(2, !parity);
  MPI_Comm half;
  MPI_Comm inter;
  MPI_Comm_split(here.comm, parity, 0, &half);
  MPI_Intercomm_create(half, own.size - 1, here.comm, others.ranks[others.size - 1], 5, &inter);
  MPI_Comm_free(&half);

  for (int last = 0; last < 2; ++last) {
    MPI_Comm merged;
    MPI_Intercomm_merge(inter, parity == last, &merged);
    EXPECT_GIVES(false, MPI_Comm_test_inter, merged);
    EXPECT_PEERS(merged, joined(every(2, !last), every(2, last)));
  }
  EXPECT_PEERS(inter, others);
}
