// Ranks that share memory get one communicator, in the order of their keys.
#include <string.h>

#include "communicator/peers.h"

TEST(splitting_by_node, .on = INTRA) {
  char(*hosts)[MPI_MAX_PROCESSOR_NAME] = scratch(here.size * sizeof *hosts);
  int length;
  MPI_Get_processor_name(hosts[here.rank], &length);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_CHAR, hosts, sizeof *hosts, MPI_CHAR, here.comm);
  RankList on_node = {scratch(here.size * sizeof(int)), 0};
  for (int rank = here.size - 1; rank > 0; --rank) {
    if (strcmp(hosts[rank], hosts[here.rank]) == 0)
      on_node.ranks[on_node.size++] = here.members[rank];
  }

  MPI_Comm node;
  const int kind = here.rank > 0 ? MPI_COMM_TYPE_SHARED : MPI_UNDEFINED;
  MPI_Comm_split_type(here.comm, kind, -here.rank, MPI_INFO_NULL, &node);
  if (here.rank > 0) {
    EXPECT_PEERS(node, on_node);
  } else {
    EXPECT(node == MPI_COMM_NULL);
  }
}
