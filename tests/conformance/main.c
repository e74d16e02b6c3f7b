// The suite but for threads and dynamic processes. It imports nothing that rules out fibers.
#include <mpi.h>

#include "driver/driver.h"

int main(int argc, char** argv) {
  check_before_init();
  MPI_Init(&argc, &argv);
  return run_suite(argc, argv);
}
