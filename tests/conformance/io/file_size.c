// Resizing keeps what fits, preallocation never shrinks, and reading stops at the end.
#include "io/files.h"

TEST(file_size, .on = INTRA) {
  MPI_File file = open_scratch_file();
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_size, file);
  MPI_Barrier(here.comm);
  if (here.is_root) MPI_File_write(file, INTS(1, 2, 3, 4), 4, MPI_INT, MPI_STATUS_IGNORE);
  share_writes(file);
  MPI_File_set_size(file, sizeof(int[3]));
  MPI_File_preallocate(file, sizeof(int));
  share_writes(file);
  EXPECT_GIVES_AS(MPI_Offset, sizeof(int[3]), MPI_File_get_size, file);

  int tail[4] = {0};
  MPI_Status status;
  MPI_File_read_at(file, sizeof(int), tail, 4, MPI_INT, &status);
  EXPECT_GIVES(2, MPI_Get_count, &status, MPI_INT);
  EXPECT_INTS(tail, 2, 3, 0, 0);
  MPI_File_read_at(file, 1000, tail, 4, MPI_INT, &status);
  EXPECT_GIVES(0, MPI_Get_count, &status, MPI_INT);

  MPI_Barrier(here.comm);
  MPI_File_preallocate(file, 5000);
  share_writes(file);
  EXPECT_INTS(bytes_on_disk(5000), 1, 2, 3);
  close_file(file);
}
