// A file without write permission opens for reading only, unless the user may write anything.
#include <sys/stat.h>
#include <unistd.h>

#include "io/files.h"

TEST(unwritable_file, .errors_return = true) {
  const char* path = temporary_path("scratch");
  MPI_File keeper = open_scratch_file();
  if (here.is_root) EXPECT_EQUAL(chmod(path, S_IRUSR), 0);
  MPI_Barrier(here.comm);
  close_file(open_file(path, MPI_MODE_RDONLY));

  MPI_File file;
  bool is_privileged = access(path, W_OK) == 0;
  EXPECT_ERROR(is_privileged ? MPI_SUCCESS : MPI_ERR_ACCESS,
               MPI_File_open(here.comm, path, MPI_MODE_RDWR, MPI_INFO_NULL, &file));
  if (is_privileged) close_file(file);
  close_file(keeper);
}
