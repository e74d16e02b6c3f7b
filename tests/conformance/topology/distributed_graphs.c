// A ring in which an edge weighs 10 more than the rank it leaves.
#include "driver/suite.h"

static void expect_ring(Place place, MPI_Comm ring, bool weighted) {
  EXPECT_GIVES(MPI_DIST_GRAPH, MPI_Topo_test, ring);
  int counts[3];
  MPI_Dist_graph_neighbors_count(ring, &counts[0], &counts[1], &counts[2]);
  expect_ints(place, "the degrees and weightedness", counts, INTS_AND_LENGTH(1, 1, weighted));

  int ends[2];
  int weights[2];
  MPI_Dist_graph_neighbors(ring, 1, &ends[0], weighted ? &weights[0] : MPI_UNWEIGHTED, 1, &ends[1],
                           weighted ? &weights[1] : MPI_UNWEIGHTED);
  expect_ints(place, "the neighbours", ends, INTS_AND_LENGTH(here.previous, here.next));
  if (weighted) {
    expect_ints(place, "the weights", weights, INTS_AND_LENGTH(10 + here.previous, 10 + here.rank));
  }
  MPI_Comm_free(&ring);
}

TEST(distributed_graphs, .on = INTRA) {
  MPI_Comm ring;
  MPI_Dist_graph_create_adjacent(here.comm, 1, &here.previous, INTS(10 + here.previous), 1,
                                 &here.next, INTS(10 + here.rank), MPI_INFO_NULL, false, &ring);
  expect_ring(THIS_LINE, ring, true);
  MPI_Dist_graph_create(here.comm, 1, &here.rank, INTS(1), &here.next, MPI_UNWEIGHTED,
                        MPI_INFO_NULL, false, &ring);
  expect_ring(THIS_LINE, ring, false);

  // One rank tells of all edges.
  int sources[here.size];
  int degrees[here.size];
  int destinations[here.size];
  int weights[here.size];
  for (int rank = 0; rank < here.size; ++rank) {
    sources[rank] = rank;
    degrees[rank] = 1;
    destinations[rank] = (rank + 1) % here.size;
    weights[rank] = 10 + rank;
  }
  MPI_Dist_graph_create(here.comm, here.is_root ? here.size : 0, sources, degrees, destinations,
                        weights, MPI_INFO_NULL, false, &ring);
  expect_ring(THIS_LINE, ring, true);
}
