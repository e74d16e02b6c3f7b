/* Prints its threads and cores, and how long each pattern took, in units of work. */
#include <mpi.h>
#include <mpisim.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const double unit = 0.01;
static int is_declared;

/* No interposed clock tells the real CPU time of a thread. */
static double real_cpu_seconds(void) {
  clockid_t own;
  struct timespec now;
  pthread_getcpuclockid(pthread_self(), &own);
  clock_gettime(own, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void work(double units) {
  if (is_declared) {
    mpisim_charge_seconds(units * unit);
    return;
  }
  for (const double end = real_cpu_seconds() + units * unit; real_cpu_seconds() < end;) continue;
}

static void even(void) {
#pragma omp parallel num_threads(4)
  work(1);
}

static void serial_part(void) {
#pragma omp parallel num_threads(4)
  {
#pragma omp single
    work(1);
    work(1);
  }
}

static void alternating(void) {
#pragma omp parallel num_threads(4)
  for (int step = 0; step < 3; step++) {
    if (omp_get_thread_num() == step) work(1);
#pragma omp barrier
  }
}

static void critical(void) {
#pragma omp parallel num_threads(4)
#pragma omp critical
  work(1);
}

static void dynamic(void) {
#pragma omp parallel for num_threads(4) schedule(dynamic)
  for (int item = 0; item < 13; item++) work(item == 0 ? 1 : 0.25);
}

static void show(const char* name, void (*pattern)(void)) {
  const double start = omp_get_wtime();
  pattern();
  printf("%s %f\n", name, (omp_get_wtime() - start) / unit);
}

int main(int argc, char** argv) {
  int provided;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  is_declared = strcmp(argv[1], "measured") != 0;
  printf("threads %d\ncores %d\n", omp_get_max_threads(), omp_get_num_procs());
  even();
  if (strcmp(argv[1], "deadlock") == 0) {
#pragma omp parallel num_threads(2)
#pragma omp master
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  show("even", even);
  show("serial_part", serial_part);
  show("alternating", alternating);
  show("critical", critical);
  show("dynamic", dynamic);
  return MPI_Finalize();
}
