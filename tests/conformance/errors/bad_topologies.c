#include "topology/grids.h"

TEST(bad_topologies, .errors_return = true) {
  MPI_Comm comm = MPI_COMM_SELF;
  int answers[3];
  EXPECT_ERROR(MPI_ERR_TOPOLOGY, MPI_Cartdim_get(here.comm, answers));
  EXPECT_ERROR(MPI_ERR_TOPOLOGY, MPI_Cart_shift(here.comm, 0, 1, answers, answers + 1));
  EXPECT_ERROR(MPI_ERR_TOPOLOGY, MPI_Cart_sub(here.comm, INTS(true), &comm));
  EXPECT_ERROR(MPI_ERR_TOPOLOGY,
               MPI_Dist_graph_neighbors_count(here.comm, answers, answers + 1, answers + 2));
  EXPECT_ERROR(MPI_ERR_DIMS, MPI_Dims_create(7, 2, INTS(0, 3)));
  EXPECT_ERROR(MPI_ERR_DIMS, MPI_Dims_create(6, 2, INTS(0, -3)));
  EXPECT_ERROR(MPI_ERR_ARG,
               MPI_Cart_create(here.comm, 1, INTS(here.size + 1), INTS(false), false, &comm));
  EXPECT(comm == MPI_COMM_NULL);

  Grid grid = create_grid();
  EXPECT_ERROR(MPI_ERR_TOPOLOGY, MPI_Graphdims_get(grid.comm, answers, answers + 1));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Cart_coords(grid.comm, here.size, 2, answers));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Cart_rank(grid.comm, INTS(0, grid.columns), answers));
  MPI_Comm_free(&grid.comm);
}
