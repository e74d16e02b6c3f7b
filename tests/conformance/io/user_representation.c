// A representation of our own stores each int in one byte, plus a bias.
#include <string.h>

#include "io/files.h"

static int int_from_file(void* memory, MPI_Datatype type, int count, void* stored,
                         MPI_Offset position, void* bias) {
  EXPECT(type == MPI_INT);
  for (int i = 0; i < count; ++i) ((int*)memory)[position + i] = ((Byte*)stored)[i] - *(int*)bias;
  return MPI_SUCCESS;
}

static int int_to_file(void* memory, MPI_Datatype type, int count, void* stored,
                       MPI_Offset position, void* bias) {
  EXPECT(type == MPI_INT);
  for (int i = 0; i < count; ++i) ((Byte*)stored)[i] = ((int*)memory)[position + i] + *(int*)bias;
  return MPI_SUCCESS;
}

static int one_byte_each(MPI_Datatype type, MPI_Aint* extent, void* bias) {
  (void)type, (void)bias;
  *extent = 1;
  return MPI_SUCCESS;
}

TEST(user_representation, .on = WORLD_ONLY) {
  static int bias = 'a';
  EXPECT_ERROR(MPI_SUCCESS,
               MPI_Register_datarep("letters", int_from_file, int_to_file, one_byte_each, &bias));
  EXPECT_ERROR(MPI_ERR_DUP_DATAREP,
               MPI_Register_datarep("letters", int_from_file, int_to_file, one_byte_each, &bias));

  MPI_File file = open_scratch_file();
  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "letters", MPI_INFO_NULL);
  EXPECT_GIVES_AS(MPI_Aint, 1, MPI_File_get_type_extent, file, MPI_INT);
  MPI_File_write_at(file, 3 * here.rank, INTS(12, 15, 8), 3, MPI_INT, MPI_STATUS_IGNORE);
  share_writes(file);
  const char* on_disk = bytes_on_disk(3 * here.size);
  EXPECT(memcmp(on_disk + 3 * here.next, "mpi", 3) == 0);

  int read_back[3] = {0};
  MPI_File_read_at(file, 3 * here.next, read_back, 3, MPI_INT, MPI_STATUS_IGNORE);
  EXPECT_INTS(read_back, 12, 15, 8);
  close_file(file);
}
