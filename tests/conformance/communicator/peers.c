#include "communicator/peers.h"

RankList peers_every(int step, int first) {
  RankList list = {scratch(here.peers * sizeof(int)), 0};
  for (int peer = first; peer >= 0 && peer < here.peers; peer += step) {
    list.ranks[list.size++] = here.peer_members[peer];
  }
  return list;
}

void expect_peers(Place place, MPI_Comm comm, RankList list) {
  int is_inter;
  int peers;
  MPI_Comm_test_inter(comm, &is_inter);
  (is_inter ? MPI_Comm_remote_size : MPI_Comm_size)(comm, &peers);
  expect_equal(place, "the number of peers", peers, list.size);

  int* world_ranks = scratch(here.world_size * sizeof(int));
  MPI_Allgather(&here.world_rank, 1, MPI_INT, world_ranks, 1, MPI_INT, comm);
  expect_ints(place, "the peers", world_ranks, list.ranks, list.size);
  MPI_Comm_free(&comm);
  expect_true(place, "comm == MPI_COMM_NULL", comm == MPI_COMM_NULL);
}
