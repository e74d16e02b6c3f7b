// A file refuses what its mode does not allow, and stays as it was.
#include "io/files.h"

static MPI_File reopen_scratch_file(int mode) {
  MPI_File file = open_file(temporary_path("scratch"), mode);
  MPI_File_set_errhandler(file, MPI_ERRORS_RETURN);
  return file;
}

TEST(wrong_mode, .errors_return = true) {
  MPI_File keeper = open_scratch_file();
  int data = 0;
  MPI_Status status;
  MPI_File file = reopen_scratch_file(MPI_MODE_RDONLY);
  EXPECT_ERROR(MPI_ERR_READ_ONLY, MPI_File_write(file, &data, 1, MPI_INT, &status));
  EXPECT_ERROR(MPI_ERR_READ_ONLY, MPI_File_write_at(file, 0, &data, 1, MPI_INT, &status));
  EXPECT_FAILS(MPI_File_set_size(file, 10));
  close_file(file);

  file = reopen_scratch_file(MPI_MODE_WRONLY);
  EXPECT_ERROR(MPI_ERR_ACCESS, MPI_File_read(file, &data, 1, MPI_INT, &status));
  close_file(file);

  file = reopen_scratch_file(MPI_MODE_WRONLY | MPI_MODE_SEQUENTIAL);
  EXPECT_ERROR(MPI_ERR_UNSUPPORTED_OPERATION, MPI_File_seek(file, 0, MPI_SEEK_SET));
  close_file(file);
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_size, keeper);
  close_file(keeper);
}
