// The skeleton of a five-point stencil on SIDE x SIDE cells. Each rank has a block of them, swaps
// the block's edges with its four neighbours, and is charged for updating it.
#include <mpi.h>
#include <mpisim.h>
#include <stdio.h>
#include <stdlib.h>

enum { steps = 20, flops_per_cell = 5 };

static void swap_edges(MPI_Comm grid, int dimension, int cells, double* edge, double* halo) {
  int before, after;
  MPI_Cart_shift(grid, dimension, 1, &before, &after);
  MPI_Sendrecv(edge, cells, MPI_DOUBLE, after, 0, halo, cells, MPI_DOUBLE, before, 0, grid,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(edge, cells, MPI_DOUBLE, before, 1, halo, cells, MPI_DOUBLE, after, 1, grid,
               MPI_STATUS_IGNORE);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int shape[2] = {0, 0};
  const int wraps[2] = {0, 0};
  MPI_Comm grid;
  MPI_Dims_create(ranks, 2, shape);
  MPI_Cart_create(MPI_COMM_WORLD, 2, shape, wraps, 0, &grid);

  const int side = argc > 1 ? atoi(argv[1]) : 1024;
  const int rows = side / shape[0];
  const int columns = side / shape[1];
  double* edge = calloc(side, sizeof(double));
  double* halo = calloc(side, sizeof(double));

  MPI_Barrier(grid);
  const double start = MPI_Wtime();
  double computing = 0;
  for (int step = 0; step < steps; ++step) {
    mpisim_phase("halo");
    swap_edges(grid, 0, columns, edge, halo);
    swap_edges(grid, 1, rows, edge, halo);

    mpisim_phase("update");
    const double before = MPI_Wtime();
    mpisim_charge_flops((double)flops_per_cell * rows * columns);
    computing += MPI_Wtime() - before;
  }
  const double seconds = MPI_Wtime() - start;
  mpisim_phase(NULL);

  double slowest;
  MPI_Reduce(&seconds, &slowest, 1, MPI_DOUBLE, MPI_MAX, 0, grid);
  if (rank == 0) {
    printf("%3d ranks, blocks of %4d x %4d: %7.1f us a step, efficiency %3.0f%%\n", ranks, rows,
           columns, slowest / steps * 1e6, 100 * computing / slowest);
  }
  free(edge);
  free(halo);
  MPI_Comm_free(&grid);
  MPI_Finalize();
}
