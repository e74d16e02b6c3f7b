/* Ends a job in the way that its first argument names. Rank 1 is the culprit. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char* mode;
static int is(const char* name) { return strcmp(mode, name) == 0; }

static int recurse(volatile char* above) {
  volatile char frame[1000] = {1};
  return above[0] == 0 ? 0 : recurse(frame) + frame[1];
}

static void misbehave(void) {
  int* volatile nowhere = NULL;
  if (is("crash")) *nowhere = 1;
  if (is("assert")) abort();
  if (is("overflow")) recurse((char[]){1});
  if (is("abort")) MPI_Abort(MPI_COMM_WORLD, 42);
  if (is("abort_256")) MPI_Abort(MPI_COMM_WORLD, 256);
  if (is("exit_0")) exit(0);
  if (is("exit_7")) exit(7);
  if (is("quick_exit_7")) _exit(7);
  if (is("bad_rank")) MPI_Send(NULL, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
  if (is("endless_sleep")) sleep(-1U);
}

static void deadlock(int rank) {
  static char large[1 << 20];
  if (rank == 0) MPI_Recv(NULL, 0, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) MPI_Send(large, sizeof large, MPI_CHAR, 0, 8, MPI_COMM_WORLD);
}

static void deadlock_in_halves(int rank) {
  MPI_Comm half;
  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, 0, &half);
  if (rank == 0) MPI_Barrier(half);
  if (rank == 2) MPI_Recv(NULL, 0, MPI_INT, 1, 7, half, MPI_STATUS_IGNORE);
}

int main(int argc, char** argv) {
  int rank;
  mode = argv[1];
  if (is("before_init")) return 5;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  printf("rank %d was here\n", rank);
  if (is("forever")) {
    if (rank == 0 && system("sleep 1000 &") != 0) return 1;
    printf("pid %d\n", getpid());
    for (;;) MPI_Barrier(MPI_COMM_WORLD);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 1) {
    printf("last words");
    misbehave();
  }
  if (is("deadlock")) {
    deadlock(rank);
  } else if (is("deadlock_in_halves")) {
    deadlock_in_halves(rank);
  } else {
    MPI_Barrier(MPI_COMM_WORLD);
  }
  MPI_Finalize();
  return is("status") ? 10 * rank : 0;
}
