// Of overlapping atomic writes through a view with holes, one wins everywhere.
#include <string.h>

#include "io/files.h"

TEST(atomic_mode, .on = INTRA) {
  enum { INTEGERS = 500 };
  MPI_File file = open_scratch_file();
  EXPECT_GIVES(false, MPI_File_get_atomicity, file);
  MPI_File_set_atomicity(file, true);
  EXPECT_GIVES(true, MPI_File_get_atomicity, file);
  MPI_Datatype every_other;
  MPI_Type_create_resized(MPI_INT, 0, sizeof(int[2]), &every_other);
  MPI_Type_commit(&every_other);
  MPI_File_set_view(file, 0, MPI_INT, every_other, "native", MPI_INFO_NULL);
  MPI_Type_free(&every_other);

  int values[INTEGERS];
  for (int i = 0; i < INTEGERS; ++i) values[i] = here.rank + 1;
  MPI_File_write_at(file, 0, values, INTEGERS, MPI_INT, MPI_STATUS_IGNORE);
  memset(values, 0, sizeof values);
  MPI_File_read_at(file, 0, values, INTEGERS, MPI_INT, MPI_STATUS_IGNORE);
  EXPECT(values[0] >= 1 && values[0] <= here.size);
  EXPECT_ARRAY(values + 1, values, INTEGERS - 1);
  close_file(file);
}
