#include "datatype/selections.h"

TEST(regular_types, .on = WORLD_ONLY) {
  MPI_Datatype holed = ints_with_a_hole();
  MPI_Datatype type;
  MPI_Type_contiguous(2, holed, &type);
  EXPECT_PICKS(type, BOUNDS(0, 6), 0, 2, 3, 5);
  MPI_Type_vector(2, 3, 5, MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(0, 8), 0, 1, 2, 5, 6, 7);
  MPI_Type_vector(2, 1, -2, holed, &type);
  EXPECT_PICKS(type, BOUNDS(-6, 9), 0, 2, -6, -4);
  MPI_Type_create_hvector(2, 2, 7 * INT_BYTES, holed, &type);
  EXPECT_PICKS(type, BOUNDS(0, 13), 0, 2, 3, 5, 7, 9, 10, 12);
  MPI_Type_dup(holed, &type);
  MPI_Type_free(&holed);
  EXPECT_PICKS(type, BOUNDS(0, 3), 0, 2);
}
