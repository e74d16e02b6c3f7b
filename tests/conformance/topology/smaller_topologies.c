// A topology with fewer nodes than there are ranks leaves just the surplus without a place.
#include "driver/suite.h"

static void expect_one_left_out(Place place, int new_rank) {
  int left_out = UNSET;
  MPI_Allreduce(INTS(new_rank == MPI_UNDEFINED), &left_out, 1, MPI_INT, MPI_SUM, here.comm);
  expect_equal(place, "the number of ranks left out", left_out, 1);
  int sum = UNSET;
  MPI_Allreduce(INTS(new_rank == MPI_UNDEFINED ? 0 : new_rank), &sum, 1, MPI_INT, MPI_SUM,
                here.comm);
  expect_equal(place, "the sum of the new ranks", sum, (here.size - 1) * (here.size - 2) / 2);
}

static int rank_and_free(MPI_Comm comm) {
  if (comm == MPI_COMM_NULL) return MPI_UNDEFINED;
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_free(&comm);
  return rank;
}

TEST(smaller_topologies, .on = WORLD_ONLY) {
  int nodes = here.size - 1;
  int* no_edges = scratch(nodes * sizeof(int));
  int rank = UNSET;
  MPI_Cart_map(here.comm, 1, &nodes, INTS(false), &rank);
  expect_one_left_out(THIS_LINE, rank);
  rank = UNSET;
  MPI_Graph_map(here.comm, nodes, no_edges, no_edges, &rank);
  expect_one_left_out(THIS_LINE, rank);

  MPI_Comm comm;
  MPI_Cart_create(here.comm, 1, &nodes, INTS(false), true, &comm);
  expect_one_left_out(THIS_LINE, rank_and_free(comm));
  MPI_Graph_create(here.comm, nodes, no_edges, no_edges, true, &comm);
  expect_one_left_out(THIS_LINE, rank_and_free(comm));
}
