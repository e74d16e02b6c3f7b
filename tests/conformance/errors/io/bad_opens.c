#include "io/files.h"

static int try_to_open(const char* path, int mode) {
  MPI_File file;
  return MPI_File_open(here.comm, path, mode, MPI_INFO_NULL, &file);
}

TEST(bad_opens, .on = INTRA, .errors_return = true) {
  const char* missing = temporary_path("missing");
  EXPECT_ERROR(MPI_ERR_NO_SUCH_FILE, try_to_open(missing, MPI_MODE_RDONLY));
  EXPECT_ERROR(MPI_ERR_NO_SUCH_FILE, try_to_open(missing, MPI_MODE_RDWR));
  EXPECT_ERROR(MPI_ERR_NO_SUCH_FILE, MPI_File_delete(missing, MPI_INFO_NULL));
  EXPECT_ERROR(MPI_ERR_AMODE, try_to_open(missing, MPI_MODE_CREATE));
  EXPECT_ERROR(MPI_ERR_AMODE, try_to_open(missing, MPI_MODE_RDONLY | MPI_MODE_CREATE));
  EXPECT_ERROR(MPI_ERR_AMODE, try_to_open(missing, MPI_MODE_RDONLY | MPI_MODE_WRONLY));
  EXPECT_ERROR(MPI_ERR_AMODE, try_to_open(missing, MPI_MODE_RDWR | MPI_MODE_SEQUENTIAL));

  MPI_File file = open_scratch_file();
  EXPECT_ERROR(MPI_ERR_FILE_EXISTS, try_to_open(temporary_path("scratch"),
                                                MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY));
  close_file(file);
  EXPECT_FAILS(try_to_open(".", MPI_MODE_WRONLY));
}
