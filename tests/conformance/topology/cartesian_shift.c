#include "topology/grids.h"

static int rank_in_grid(Grid grid, int row, int column) {
  if (column < 0 || column >= grid.columns) return MPI_PROC_NULL;
  return (row % grid.rows + grid.rows) % grid.rows * grid.columns + column;
}

TEST(cartesian_shift, .on = INTRA) {
  Grid grid = create_grid();
  for (int step = -4; step <= 4; ++step) {
    int ends[2];
    MPI_Cart_shift(grid.comm, 0, step, &ends[0], &ends[1]);
    EXPECT_INTS(ends, rank_in_grid(grid, grid.row - step, grid.column),
                rank_in_grid(grid, grid.row + step, grid.column));
    MPI_Cart_shift(grid.comm, 1, step, &ends[0], &ends[1]);
    EXPECT_INTS(ends, rank_in_grid(grid, grid.row, grid.column - step),
                rank_in_grid(grid, grid.row, grid.column + step));
  }
  MPI_Comm_free(&grid.comm);
}
