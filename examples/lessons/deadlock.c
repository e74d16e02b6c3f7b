// Each rank passes COUNT numbers to its right neighbour. The program is wrong on purpose, unless
// a second argument asks for the cure.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int right = (rank + 1) % ranks;
  const int left = (rank + ranks - 1) % ranks;

  const int count = argc > 1 ? atoi(argv[1]) : 1;
  double* mine = calloc(count, sizeof(double));
  double* theirs = calloc(count, sizeof(double));
  if (argc > 2) {
    MPI_Sendrecv(mine, count, MPI_DOUBLE, right, 0, theirs, count, MPI_DOUBLE, left, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    MPI_Send(mine, count, MPI_DOUBLE, right, 0, MPI_COMM_WORLD);
    MPI_Recv(theirs, count, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  if (rank == 0) printf("passed on %d numbers\n", count);

  free(mine);
  free(theirs);
  MPI_Finalize();
}
