// A solver that works for 1 ms and then agrees on a sum, a hundred times over.
// The argument is how many percent more work the last rank has.
#include <mpi.h>
#include <mpisim.h>
#include <stdio.h>
#include <stdlib.h>

enum { steps = 100 };

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const double excess = argc > 1 && rank == ranks - 1 ? atof(argv[1]) / 100 : 0;

  const double start = MPI_Wtime();
  double in_allreduce = 0;
  for (int step = 0; step < steps; ++step) {
    mpisim_charge_seconds(1e-3 * (1 + excess));

    double sum = rank;
    const double before = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    in_allreduce += MPI_Wtime() - before;
  }
  if (rank == 0) {
    printf("%4d ranks: %4.0f us a step, of which rank 0 is %3.0f us in MPI_Allreduce\n", ranks,
           (MPI_Wtime() - start) / steps * 1e6, in_allreduce / steps * 1e6);
  }
  MPI_Finalize();
}
