#include "io/files.h"

TEST(bad_accesses, .errors_return = true) {
  int data[2] = {0};
  MPI_Status status;
  MPI_File file = open_scratch_file();
  MPI_File_set_errhandler(file, MPI_ERRORS_RETURN);
  EXPECT_ERROR(MPI_ERR_FILE, MPI_File_read(MPI_FILE_NULL, data, 1, MPI_INT, &status));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_File_write(file, data, -1, MPI_INT, &status));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_File_write(file, data, 1, MPI_DATATYPE_NULL, &status));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_File_write_at(file, -1, data, 1, MPI_INT, &status));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_File_seek(file, -1, MPI_SEEK_SET));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_File_seek(file, 0, UNSET));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_File_set_size(file, -1));
  EXPECT_ERROR(MPI_ERR_UNSUPPORTED_DATAREP,
               MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "cuneiform", MPI_INFO_NULL));
  EXPECT_FAILS(MPI_File_set_view(file, 0, MPI_INT, MPI_SHORT, "native", MPI_INFO_NULL));
  EXPECT_FAILS(MPI_File_read_all_end(file, data, &status));
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_size, file);
  close_file(file);
}
