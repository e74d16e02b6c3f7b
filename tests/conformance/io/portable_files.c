// In external32, a long takes four bytes, the most significant first.
#include <string.h>

#include "io/files.h"

TEST(portable_files, .on = INTRA) {
  MPI_File file = open_scratch_file();
  MPI_File_set_view(file, 0, MPI_LONG, MPI_LONG, "external32", MPI_INFO_NULL);
  EXPECT_GIVES_AS(MPI_Aint, 4, MPI_File_get_type_extent, file, MPI_LONG);
  const long written[] = {0x01020304, -2};
  MPI_File_write_at_all(file, 2 * here.rank, written, 2, MPI_LONG, MPI_STATUS_IGNORE);
  share_writes(file);
  const Byte* on_disk = bytes_on_disk(8 * here.size);
  EXPECT(memcmp(on_disk + 8 * here.next, "\x01\x02\x03\x04\xff\xff\xff\xfe", 8) == 0);

  long read_back[2] = {0};
  MPI_Status status;
  MPI_File_read_at(file, 2 * here.next, read_back, 2, MPI_LONG, &status);
  EXPECT_GIVES(2, MPI_Get_count, &status, MPI_LONG);
  EXPECT(read_back[0] == written[0] && read_back[1] == written[1]);
  close_file(file);
}
