/* Large messages round a ring, between each kind of memory. Both buffers are written again as soon
   as MPI gives them back, while other ranks' are still in flight. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { count = 50000 };
static int in_static_data[count];

static void shift(int* out, int* in, int rank, int size) {
  const int left = (rank + size - 1) % size;
  for (int round = 0; round < 3; round++) {
    MPI_Request receive;
    for (int i = 0; i < count; i++) out[i] = rank + round + i;
    MPI_Irecv(in, count, MPI_INT, left, 0, MPI_COMM_WORLD, &receive);
    MPI_Send(out, count, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD);
    memset(out, 0, count * sizeof *out);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    for (int i = count - 1; i >= 0; i--) {
      if (in[i] != left + round + i) MPI_Abort(MPI_COMM_WORLD, 1);
    }
  }
}

int main(int argc, char** argv) {
  int rank, size, on_stack[count];
  int* on_heap = malloc(sizeof on_stack);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  shift(on_heap, on_stack, rank, size);
  shift(on_heap, in_static_data, rank, size);
  shift(in_static_data, on_heap, rank, size);
  free(on_heap);
  return MPI_Finalize();
}
