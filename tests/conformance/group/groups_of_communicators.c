#include "group/members.h"

TEST(groups_of_communicators, .on = ANY) {
  MPI_Group group;
  MPI_Comm_group(here.comm, &group);
  EXPECT_MEMBERS(group, ((RankList){(int*)here.members, here.size}));
  if (!here.is_inter) return;
  MPI_Comm_remote_group(here.comm, &group);
  EXPECT_MEMBERS(group, ((RankList){(int*)here.peer_members, here.peers}));
}
