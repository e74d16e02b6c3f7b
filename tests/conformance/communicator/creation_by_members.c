// Only the members take part. Here they are every other rank, from the last one down.
#include "communicator/peers.h"

TEST(creation_by_members, .on = INTRA) {
  MPI_Comm made;
  if ((here.size - 1 - here.rank) % 2 != 0) {
    MPI_Comm_create_group(here.comm, MPI_GROUP_EMPTY, 5, &made);
    EXPECT(made == MPI_COMM_NULL);
    return;
  }
  RankList members = peers_every(-2, here.size - 1);
  MPI_Group group = group_of(members);
  MPI_Comm_create_group(here.comm, group, 5, &made);
  MPI_Group_free(&group);
  EXPECT_PEERS(made, members);
}
