// Repeated edges between two ranks pair up in the order in which they are listed.
#include "topology/neighborhoods.h"

// Each rank lists the next rank, itself and the previous rank.
TEST(graph_neighbors, .on = INTRA, .with_data = true) {
  int ends[here.size];
  int edges[here.size][3];
  for (int rank = 0; rank < here.size; ++rank) {
    ends[rank] = 3 * (rank + 1);
    edges[rank][0] = (rank + 1) % here.size;
    edges[rank][1] = rank;
    edges[rank][2] = (rank + here.size - 1) % here.size;
  }
  MPI_Comm graph;
  MPI_Graph_create(here.comm, here.size, ends, edges[0], false, &graph);
  const int from_next = here.size > 2 ? 2 : 0;
  exchange_in((Neighborhood){
      graph, 3, 3, {here.next, here.rank, here.previous}, {from_next, 1, 2 - from_next}});
}

// A chain with two edges from each rank to the next, so its ends have no neighbours on one side.
TEST(distributed_graph_neighbors, .on = INTRA, .with_data = true) {
  const int in_degree = here.rank > 0 ? 2 : 0;
  const int out_degree = here.next > 0 ? 2 : 0;
  const int weights[] = {1, 1};
  MPI_Comm chain;
  MPI_Dist_graph_create_adjacent(
      here.comm, in_degree, INTS(here.previous, here.previous),
      in_degree ? weights : MPI_WEIGHTS_EMPTY, out_degree, INTS(here.next, here.next),
      out_degree ? weights : MPI_WEIGHTS_EMPTY, MPI_INFO_NULL, false, &chain);
  exchange_in((Neighborhood){chain, in_degree, out_degree, {here.previous, here.previous}, {0, 1}});
}
