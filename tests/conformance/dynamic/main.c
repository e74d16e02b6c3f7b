// The tests of threads and dynamic processes, which need ranks that are processes.
#include "driver/driver.h"
#include "dynamic/children.h"

int main(int argc, char** argv) {
  check_before_init();
  int provided = UNSET;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  int queried;
  MPI_Query_thread(&queried);
  EXPECT(provided == MPI_THREAD_MULTIPLE && queried == provided);

  MPI_Comm parent;
  MPI_Comm_get_parent(&parent);
  if (parent == MPI_COMM_NULL) return run_suite(argc, argv);
  int status = live_as_child(parent, argc, argv);
  MPI_Finalize();
  return status;
}
