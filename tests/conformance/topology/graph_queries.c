// A star whose hub lists its spokes backwards.
#include "driver/suite.h"

TEST(graph_queries, .on = INTRA) {
  int spokes = here.size - 1;
  int* ends = scratch(here.size * sizeof(int));
  int* edges = scratch((2 * spokes + 1) * sizeof(int));
  for (int node = 0; node < here.size; ++node) ends[node] = spokes + node;
  for (int edge = 0; edge < spokes; ++edge) edges[edge] = spokes - edge;
  MPI_Comm star;
  MPI_Graph_create(here.comm, here.size, ends, edges, false, &star);
  EXPECT_GIVES(MPI_GRAPH, MPI_Topo_test, star);

  int sizes[2];
  MPI_Graphdims_get(star, &sizes[0], &sizes[1]);
  EXPECT_INTS(sizes, here.size, 2 * spokes);
  int told_ends[here.size];
  int told_edges[2 * here.size];
  MPI_Graph_get(star, here.size, 2 * spokes, told_ends, told_edges);
  EXPECT_ARRAY(told_ends, ends, here.size);
  EXPECT_ARRAY(told_edges, edges, 2 * spokes);

  for (int node = 0; node < here.size; ++node) {
    int degree = node == 0 ? spokes : 1;
    int neighbours[here.size];
    EXPECT_GIVES(degree, MPI_Graph_neighbors_count, star, node);
    MPI_Graph_neighbors(star, node, degree, neighbours);
    EXPECT_ARRAY(neighbours, edges + ends[node] - degree, degree);
  }
  MPI_Comm_free(&star);
}
