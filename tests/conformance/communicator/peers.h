#pragma once

#include "group/members.h"

// Asks who is behind each rank of the communicator by messages, compares that with the list of
// world ranks, and frees the communicator.
#define EXPECT_PEERS(comm, list) expect_peers(THIS_LINE, comm, list)
void expect_peers(Place place, MPI_Comm comm, RankList list);

// The case's peers, from `first` on in steps of `step`.
RankList peers_every(int step, int first);
