// /dev/full refuses every write as a full disk would. It is opened through a link in the suite's
// folder, so that whatever a library creates or removes beside a file lands there.
#include <unistd.h>

#include "io/files.h"

TEST(full_disk, .errors_return = true) {
  const char* path = temporary_path("full");
  if (here.is_root) EXPECT_EQUAL(symlink("/dev/full", path), 0);
  MPI_Barrier(here.comm);
  MPI_File file = open_file(path, MPI_MODE_WRONLY);
  MPI_File_set_errhandler(file, MPI_ERRORS_RETURN);
  MPI_Status status;
  EXPECT_ERROR(MPI_ERR_NO_SPACE, MPI_File_write(file, INTS(1), 1, MPI_INT, &status));
  EXPECT_ERROR(MPI_ERR_NO_SPACE, MPI_File_write_at(file, 8, INTS(1), 1, MPI_INT, &status));
  const int value = 1;
  const int code = MPI_File_iwrite_all(file, &value, 1, MPI_INT, &started_request);
  EXPECT_ERROR(MPI_ERR_NO_SPACE, wait_if_started(code));
  MPI_File_close(&file);
  MPI_Barrier(here.comm);
  if (here.is_root) unlink(path);
}
