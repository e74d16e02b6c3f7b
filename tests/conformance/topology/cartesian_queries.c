// Ranks are in row-major order, and a duplicate keeps the topology.
#include "topology/grids.h"

TEST(cartesian_queries, .on = INTRA) {
  Grid grid = create_grid();
  MPI_Comm copy;
  MPI_Comm_dup(grid.comm, &copy);
  MPI_Comm_free(&grid.comm);
  EXPECT_GIVES(MPI_UNDEFINED, MPI_Topo_test, MPI_COMM_WORLD);
  EXPECT_GIVES(MPI_CART, MPI_Topo_test, copy);
  EXPECT_GIVES(2, MPI_Cartdim_get, copy);

  int dimensions[2];
  int periods[2];
  int coordinates[2];
  MPI_Cart_get(copy, 2, dimensions, periods, coordinates);
  EXPECT_INTS(dimensions, grid.rows, grid.columns);
  EXPECT_INTS(periods, true, false);
  EXPECT_INTS(coordinates, grid.row, grid.column);

  for (int rank = 0; rank < here.size; ++rank) {
    int row = rank / grid.columns;
    int column = rank % grid.columns;
    MPI_Cart_coords(copy, rank, 2, coordinates);
    EXPECT_INTS(coordinates, row, column);
    EXPECT_GIVES(rank, MPI_Cart_rank, copy, INTS(row, column));
    EXPECT_GIVES(rank, MPI_Cart_rank, copy, INTS(row - 3 * grid.rows, column));
  }
  MPI_Comm_free(&copy);
}
