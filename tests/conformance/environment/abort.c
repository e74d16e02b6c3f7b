// One rank ends the job with status 42, while the others wait for it.
#include "driver/folder.h"
#include "driver/suite.h"

TEST(abort, .ends_the_job = true) {
  remove_folder();
  MPI_Barrier(here.comm);
  if (here.rank == 1) MPI_Abort(here.comm, 42);
  MPI_Barrier(here.comm);
  FAIL("the job outlived MPI_Abort");
}
