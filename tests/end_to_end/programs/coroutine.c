/* Waits in MPI on a stack of its own making. With an argument, the last rank crashes there. */
#include <mpi.h>
#include <stdlib.h>
#include <ucontext.h>

enum { count = 50000, stack_size = 1 << 18 };

static int rank, size, is_to_crash;
static int *out, *in;

/* The buffers lie on the stack that this coroutine has left. */
static void shift(void) {
  MPI_Sendrecv(out, count, MPI_INT, (rank + 1) % size, 0, in, count, MPI_INT,
               (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  volatile int* volatile nowhere = NULL;
  if (is_to_crash && rank == size - 1) *nowhere = 0;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  is_to_crash = argc > 1;
  int buffers[2][count];
  out = buffers[0];
  in = buffers[1];
  for (int i = 0; i < count; i++) out[i] = rank + i;

  ucontext_t outside, inside;
  getcontext(&inside);
  inside.uc_stack = (stack_t){.ss_sp = malloc(stack_size), .ss_size = stack_size};
  inside.uc_link = &outside;
  makecontext(&inside, shift, 0);
  swapcontext(&outside, &inside);

  for (int i = 0; i < count; i++) {
    if (in[i] != (rank + size - 1) % size + i) MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return MPI_Finalize();
}
