/* Sends to itself through a profiling wrapper, then waits for a message that never comes. */
#include <mpi.h>
#include <stdio.h>

static int sends;

int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  ++sends;
  return PMPI_Send(data, count, type, to, tag, comm);
}

int main(int argc, char** argv) {
  const int sent = 42;
  int received = 0;
  int rank = -1;
  int size = -1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Send(&sent, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
  MPI_Recv(&received, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("rank %d of %d got %d after %d profiled send\n", rank, size, received, sends);
  MPI_Recv(&received, 1, MPI_INT, rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
