// Collectives overlap each other and blocking calls, and complete in any order.
#include "communicator/peers.h"

enum { OUTSTANDING_ROUNDS = 20, CALLS_A_ROUND = 4 };

typedef struct {
  int own;
  int sum;
  int announced;
  int* gathered;
} Round;

static void start_round(Round* round, int number, MPI_Request* requests) {
  *round = (Round){number + here.rank, UNSET, here.is_root ? number : UNSET,
                   scratch(here.peers * sizeof(int))};
  MPI_Iallreduce(&round->own, &round->sum, 1, MPI_INT, MPI_SUM, here.comm, &requests[0]);
  MPI_Ibcast(&round->announced, 1, MPI_INT, here.root, here.comm, &requests[1]);
  MPI_Iallgather(&round->own, 1, MPI_INT, round->gathered, 1, MPI_INT, here.comm, &requests[2]);
  MPI_Ibarrier(here.comm, &requests[3]);
}

static void expect_round(const Round* round, int number) {
  EXPECT_EQUAL(round->sum, number * here.peers + here.peers * (here.peers - 1) / 2);
  if (here.is_leaf) EXPECT_EQUAL(round->announced, number);
  for (int peer = 0; peer < here.peers; ++peer) EXPECT_EQUAL(round->gathered[peer], number + peer);
}

TEST(many_outstanding, .on = ANY) {
  Round rounds[OUTSTANDING_ROUNDS];
  MPI_Request requests[OUTSTANDING_ROUNDS * CALLS_A_ROUND];
  for (int number = 0; number < OUTSTANDING_ROUNDS; ++number) {
    start_round(&rounds[number], number, &requests[number * CALLS_A_ROUND]);
    if (number % 5 != 2) continue;
    // Making a communicator takes collectives of the library's own.
    MPI_Comm copy;
    MPI_Comm_dup(here.comm, &copy);
    EXPECT_PEERS(copy, peers_every(1, 0));
    int peers = UNSET;
    MPI_Allreduce(INTS(1), &peers, 1, MPI_INT, MPI_SUM, here.comm);
    EXPECT_EQUAL(peers, here.peers);
  }
  for (int i = 0; i < LENGTH(requests); ++i) {
    MPI_Request* request = &requests[here.rank % 2 ? i : LENGTH(requests) - 1 - i];
    if (i % 2) MPI_Wait(request, MPI_STATUS_IGNORE);
    for (int done = false; !done;) MPI_Test(request, &done, MPI_STATUS_IGNORE);
    EXPECT(*request == MPI_REQUEST_NULL);
  }
  for (int number = 0; number < OUTSTANDING_ROUNDS; ++number) expect_round(&rounds[number], number);
}
