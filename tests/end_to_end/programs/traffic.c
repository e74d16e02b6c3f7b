/* Seeded traffic of all sizes, taken by wildcard: any change in timing shows in the output. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { messages_each = 12, most_bytes = 300000 };

int main(int argc, char** argv) {
  int rank, size, found;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  char* out = calloc(most_bytes, 1);
  char* in = calloc(most_bytes, 1);
  MPI_Request sends[messages_each];
  srand(rank + 1);
  for (int index = 0; index < messages_each; index++) {
    const int bytes = rand() % most_bytes >> rand() % 12;
    MPI_Isend(out, bytes, MPI_CHAR, (rank + index) % size, index, MPI_COMM_WORLD, &sends[index]);
  }
  for (int index = 0; index < messages_each; index++) {
    MPI_Status status;
    for (found = index % 2; !found;) {
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    }
    MPI_Recv(in, most_bytes, MPI_CHAR, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    printf("%d: tag %d at %.12f\n", rank, status.MPI_TAG, MPI_Wtime());
  }
  MPI_Waitall(messages_each, sends, MPI_STATUSES_IGNORE);
  return MPI_Finalize();
}
