// After a header, the ranks' views interleave pairs of ints. Offsets count the ints in view.
#include "io/files.h"

enum { HEADER_INTS = 3, PAIRS = 4 };

static int int_in_file(int rank, int visible) {
  return HEADER_INTS + visible / 2 * 2 * here.size + 2 * rank + visible % 2;
}

static void view_own_pairs(MPI_File file) {
  MPI_Datatype own_pair;
  MPI_Type_create_subarray(1, INTS(2 * here.size), INTS(2), INTS(2 * here.rank), MPI_ORDER_C,
                           MPI_INT, &own_pair);
  MPI_Type_commit(&own_pair);
  MPI_File_set_view(file, HEADER_INTS * sizeof(int), MPI_INT, own_pair, "native", MPI_INFO_NULL);
  MPI_Type_free(&own_pair);
}

static void expect_view_of_pairs(MPI_File file) {
  MPI_Offset displacement;
  MPI_Datatype unit;
  MPI_Datatype tile;
  char representation[MPI_MAX_DATAREP_STRING];
  MPI_File_get_view(file, &displacement, &unit, &tile, representation);
  EXPECT(displacement == HEADER_INTS * sizeof(int) && unit == MPI_INT);
  EXPECT_TEXT(representation, "native");
  EXPECT_GIVES_AS(MPI_Aint, here.size * sizeof(int[2]), MPI_File_get_type_extent, file, tile);
  MPI_Type_free(&tile);
}

TEST(views, .on = INTRA) {
  MPI_File file = open_scratch_file();
  MPI_File_seek(file, 5, MPI_SEEK_SET);
  view_own_pairs(file);
  expect_view_of_pairs(file);
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_position, file);

  int places[2 * PAIRS];
  for (int i = 0; i < 2 * PAIRS; ++i) {
    places[i] = int_in_file(here.rank, i);
    EXPECT_GIVES_AS(MPI_Offset, places[i] * sizeof(int), MPI_File_get_byte_offset, file, i);
  }
  MPI_File_write_all(file, places, 3, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_write(file, places + 3, 2 * PAIRS - 3, MPI_INT, MPI_STATUS_IGNORE);
  share_writes(file);
  int total = HEADER_INTS + 2 * PAIRS * here.size;
  const int* on_disk = bytes_on_disk(total * sizeof(int));
  for (int i = HEADER_INTS; i < total; ++i) EXPECT_EQUAL(on_disk[i], i);

  int middle[4];
  MPI_File_seek(file, -5, MPI_SEEK_CUR);
  MPI_File_read_all(file, middle, 4, MPI_INT, MPI_STATUS_IGNORE);
  EXPECT_ARRAY(middle, places + 3, 4);
  close_file(file);
}
