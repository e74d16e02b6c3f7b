/* What programs expect of a process. Built with -DLIBRARY, it is a library that knows no MPI. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int count_in_library(int amount);
double clock_in_library(void);

#ifdef LIBRARY

int count_in_library(int amount) {
  static int total;
  return total += amount;
}

double clock_in_library(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

#else

#include <mpi.h>

/* The child sleeps in real time, and leaves by exit(), which must not end its rank. */
static int status_of_child(int rank) {
  int status = 0;
  if (fork() == 0) {
    usleep(1000);
    exit(rank + 1);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  wait(&status);
  return WEXITSTATUS(status);
}

int main(int argc, char** argv) {
  int rank;
  char name[16];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  snprintf(name, sizeof name, "rank%d", rank);
  setenv("OWNER", name, 1);
  count_in_library(rank);
  const double start = clock_in_library();
  sleep(50);
  const int status = status_of_child(rank);
  printf("%s %d %d %.1f\n", getenv("OWNER"), count_in_library(100), status,
         clock_in_library() - start);
  return MPI_Finalize();
}

#endif
