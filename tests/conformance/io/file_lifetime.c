// A file outlasts its handle unless it is deleted, and appending starts at its end.
#include <unistd.h>

#include "io/files.h"

TEST(file_lifetime, .on = INTRA) {
  const char* path = temporary_path("lasting");
  MPI_File file = open_file(path, MPI_MODE_CREATE | MPI_MODE_WRONLY);
  MPI_File_write_ordered(file, &here.rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  close_file(file);

  file = open_file(path, MPI_MODE_RDWR | MPI_MODE_APPEND);
  EXPECT_GIVES(MPI_MODE_RDWR | MPI_MODE_APPEND, MPI_File_get_amode, file);
  EXPECT_GIVES_AS(MPI_Offset, here.size * sizeof(int), MPI_File_get_position, file);
  EXPECT_GIVES_AS(MPI_Offset, here.size * sizeof(int), MPI_File_get_position_shared, file);
  int stored = UNSET;
  MPI_File_read_at(file, here.next * sizeof(int), &stored, 1, MPI_INT, MPI_STATUS_IGNORE);
  EXPECT_EQUAL(stored, here.next);
  close_file(file);

  if (here.is_root) {
    EXPECT_ERROR(MPI_SUCCESS, MPI_File_delete(path, MPI_INFO_NULL));
    EXPECT(access(path, F_OK) != 0);
  }
  close_file(open_scratch_file());
  EXPECT(access(temporary_path("scratch"), F_OK) != 0);
}
