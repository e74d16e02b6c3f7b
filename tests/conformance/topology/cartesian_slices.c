#include "communicator/peers.h"
#include "topology/grids.h"

TEST(cartesian_slices, .on = INTRA) {
  Grid grid = create_grid();
  MPI_Comm slice;
  int shape[3];
  MPI_Cart_sub(grid.comm, INTS(true, false), &slice);
  MPI_Cart_get(slice, 1, &shape[0], &shape[1], &shape[2]);
  EXPECT_INTS(shape, grid.rows, true, grid.row);
  EXPECT_PEERS(slice, peers_every(grid.columns, grid.column));

  MPI_Cart_sub(grid.comm, INTS(false, true), &slice);
  MPI_Cart_get(slice, 1, &shape[0], &shape[1], &shape[2]);
  EXPECT_INTS(shape, grid.columns, false, grid.column);
  RankList row = peers_every(1, grid.row * grid.columns);
  row.size = grid.columns;
  EXPECT_PEERS(slice, row);
  MPI_Comm_free(&grid.comm);
}
