// Two ranks swap 1 MiB, and have work that does not need it. Can they do both at once?
// The argument is the work in milliseconds.
#include <mpi.h>
#include <mpisim.h>
#include <stdio.h>
#include <stdlib.h>

enum { bytes = 1 << 20, slices = 20 };
static char outgoing[bytes];
static char incoming[bytes];

static void start_swap(int partner, MPI_Request requests[2]) {
  MPI_Irecv(incoming, bytes, MPI_BYTE, partner, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(outgoing, bytes, MPI_BYTE, partner, 0, MPI_COMM_WORLD, &requests[1]);
}

static void swap_then_work(int partner, double work) {
  MPI_Sendrecv(outgoing, bytes, MPI_BYTE, partner, 0, incoming, bytes, MPI_BYTE, partner, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  mpisim_charge_seconds(work);
}

static void start_work_wait(int partner, double work) {
  MPI_Request requests[2];
  MPI_Status statuses[2];
  start_swap(partner, requests);
  mpisim_charge_seconds(work);
  MPI_Waitall(2, requests, statuses);
}

static void test_while_working(int partner, double work) {
  MPI_Request requests[2];
  MPI_Status statuses[2];
  start_swap(partner, requests);
  int is_done = 0;
  for (int slice = 0; slice < slices; ++slice) {
    mpisim_charge_seconds(work / slices);
    if (!is_done) MPI_Testall(2, requests, &is_done, statuses);
  }
  MPI_Waitall(2, requests, statuses);
}

static void measure(const char* name, void (*step)(int, double), int rank, double work) {
  MPI_Barrier(MPI_COMM_WORLD);
  mpisim_phase(name);
  const double start = MPI_Wtime();
  step(1 - rank, work);
  if (rank == 0) printf("%-20s %6.2f ms\n", name, (MPI_Wtime() - start) * 1e3);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const double work = (argc > 1 ? atof(argv[1]) : 10) / 1e3;
  measure("swap, then work", swap_then_work, rank, work);
  measure("start, work, wait", start_work_wait, rank, work);
  measure("test while working", test_while_working, rank, work);
  MPI_Finalize();
}
