// Keys are case-sensitive, setting one again replaces its value, and values are cut to fit.
#include "info/hints.h"

TEST(keys_and_values, .on = WORLD_ONLY) {
  MPI_Info info;
  MPI_Info_create(&info);
  EXPECT_GIVES(0, MPI_Info_get_nkeys, info);
  MPI_Info_set(info, "colour", "red");
  MPI_Info_set(info, "Colour", "deep blue");
  MPI_Info_set(info, "colour", "green");
  EXPECT_GIVES(2, MPI_Info_get_nkeys, info);
  EXPECT_HINT(info, "colour", "green");
  EXPECT_HINT(info, "Colour", "deep blue");
  EXPECT_HINT(info, "shape", NULL);

  char start[8] = "1234567";
  EXPECT_GIVES(true, MPI_Info_get, info, "Colour", 4, start);
  EXPECT_TEXT(start, "deep");
  EXPECT_TEXT(start + 5, "67");

  MPI_Info_delete(info, "colour");
  EXPECT_HINT(info, "colour", NULL);
  EXPECT_GIVES(1, MPI_Info_get_nkeys, info);
  EXPECT(MPI_Info_f2c(MPI_Info_c2f(info)) == info);
  MPI_Info_free(&info);
  EXPECT(info == MPI_INFO_NULL);
}
