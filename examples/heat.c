// Heat spreading into a square plate whose top edge is held at 100 degrees, by Jacobi iteration.
// Each rank owns a band of rows, and keeps a copy of the row above and the row below: its halo.
//
//   mpisim cc -O2 heat.c -o heat -lm
//   mpisim run -n 16 -p infiniband ./heat [SIZE [STEPS]]
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int rows, columns;  // Without the halo and the plate's edges, which lie around them.
  int above, below;   // The neighbours' ranks.
} Band;

static void exchange_halo(Band band, double heat[][band.columns + 2]) {
  const int width = band.columns + 2;
  MPI_Sendrecv(heat[1], width, MPI_DOUBLE, band.above, 0, heat[band.rows + 1], width, MPI_DOUBLE,
               band.below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(heat[band.rows], width, MPI_DOUBLE, band.below, 0, heat[0], width, MPI_DOUBLE,
               band.above, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// Every point becomes the mean of its four neighbours. Returns the sum of the squared changes.
static double relax(Band band, double heat[][band.columns + 2], double next[][band.columns + 2]) {
  double squares = 0;
  for (int y = 1; y <= band.rows; ++y) {
    for (int x = 1; x <= band.columns; ++x) {
      next[y][x] = (heat[y - 1][x] + heat[y + 1][x] + heat[y][x - 1] + heat[y][x + 1]) / 4;
      squares += (next[y][x] - heat[y][x]) * (next[y][x] - heat[y][x]);
    }
  }
  return squares;
}

static double total_heat(Band band, double heat[][band.columns + 2]) {
  double sum = 0;
  for (int y = 1; y <= band.rows; ++y) {
    for (int x = 1; x <= band.columns; ++x) sum += heat[y][x];
  }
  return sum;
}

static double sum_over_ranks(double value) {
  double sum = 0;
  MPI_Allreduce(&value, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int size = argc > 1 ? atoi(argv[1]) : 512;
  const int most_steps = argc > 2 ? atoi(argv[2]) : 1000;
  if (size < ranks) {
    if (rank == 0) fprintf(stderr, "heat: %d rows are too few for %d ranks\n", size, ranks);
    MPI_Finalize();
    return EXIT_FAILURE;
  }

  const Band band = {.rows = size / ranks + (rank < size % ranks),
                     .columns = size,
                     .above = rank > 0 ? rank - 1 : MPI_PROC_NULL,
                     .below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL};
  double(*grids)[band.rows + 2][size + 2] = calloc(2, sizeof *grids);  // The two take turns.
  if (grids == NULL) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  for (int x = 1; rank == 0 && x <= size; ++x) grids[0][0][x] = grids[1][0][x] = 100;

  const double start = MPI_Wtime();
  const double settled = 1e-6;
  double change = INFINITY;
  int step = 0;
  for (; step < most_steps && change > settled; ++step) {
    exchange_halo(band, grids[step % 2]);
    change = sqrt(sum_over_ranks(relax(band, grids[step % 2], grids[(step + 1) % 2])));
  }
  const double mean = sum_over_ranks(total_heat(band, grids[step % 2])) / size / size;

  if (rank == 0) {
    printf("%d x %d plate after %d steps: mean temperature %.6f\n", size, size, step, mean);
    printf("%d ranks took %.2f ms\n", ranks, (MPI_Wtime() - start) * 1e3);
  }
  free(grids);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
