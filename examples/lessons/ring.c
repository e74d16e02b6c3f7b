// All ranks at once send 1 MiB to the rank that is some places further round a ring.
// The arguments are the distances to try.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { bytes = 1 << 20 };
static char outgoing[bytes];
static char incoming[bytes];

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  for (int argument = 1; argument < argc; ++argument) {
    const int distance = atoi(argv[argument]) % ranks;
    const int to = (rank + distance + ranks) % ranks;
    const int from = (rank - distance + ranks) % ranks;

    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    MPI_Sendrecv(outgoing, bytes, MPI_BYTE, to, 0, incoming, bytes, MPI_BYTE, from, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    const double seconds = MPI_Wtime() - start;

    double slowest;
    MPI_Reduce(&seconds, &slowest, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("distance %d: %.0f MB/s a rank\n", distance, bytes / slowest / 1e6);
  }
  MPI_Finalize();
}
