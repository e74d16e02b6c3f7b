// Along each axis, what is sent to the rank after arrives in its block for the rank before.
#include "topology/grids.h"
#include "topology/neighborhoods.h"

// The blocks beyond an edge stay as they are.
TEST(open_grid_neighbors, .on = INTRA, .with_data = true) {
  Grid grid = create_grid();
  MPI_Comm_free(&grid.comm);
  MPI_Cart_create(here.comm, 2, INTS(grid.rows, grid.columns), INTS(false, false), false,
                  &grid.comm);
  const int above = grid.row > 0 ? here.rank - grid.columns : MPI_PROC_NULL;
  const int below = grid.row < grid.rows - 1 ? here.rank + grid.columns : MPI_PROC_NULL;
  const int left = grid.column > 0 ? here.rank - 1 : MPI_PROC_NULL;
  const int right = grid.column < grid.columns - 1 ? here.rank + 1 : MPI_PROC_NULL;
  exchange_in((Neighborhood){grid.comm, 4, 4, {above, below, left, right}, {1, 0, 3, 2}});
}

// On an axis of size 1 a rank is both of its own neighbours, and on one of size 2 the other rank
// is.
TEST(periodic_grid_neighbors, .on = INTRA, .with_data = true) {
  MPI_Comm torus;
  MPI_Cart_create(here.comm, 3, INTS(1, here.size, 1), INTS(true, true, true), false, &torus);
  const int self = here.rank;
  exchange_in((Neighborhood){
      torus, 6, 6, {self, self, here.previous, here.next, self, self}, {1, 0, 3, 2, 5, 4}});
}
