// Blocks keep the order in which they were given, and empty ones do not count towards the bounds.
#include "datatype/selections.h"

TEST(irregular_types, .on = WORLD_ONLY) {
  MPI_Datatype holed = ints_with_a_hole();
  MPI_Datatype type;
  MPI_Type_indexed(3, INTS(2, 0, 1), INTS(4, 50, 1), MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(1, 5), 4, 5, 1);
  MPI_Type_indexed(2, INTS(1, 1), INTS(1, -1), holed, &type);
  EXPECT_PICKS(type, BOUNDS(-3, 9), 3, 5, -3, -1);
  MPI_Type_create_hindexed(2, INTS(1, 2), AINTS(8 * INT_BYTES, INT_BYTES), holed, &type);
  EXPECT_PICKS(type, BOUNDS(1, 10), 8, 10, 1, 3, 4, 6);
  MPI_Type_create_indexed_block(3, 2, INTS(6, 0, 3), MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(0, 8), 6, 7, 0, 1, 3, 4);
  MPI_Type_create_hindexed_block(2, 2, AINTS(7 * INT_BYTES, -INT_BYTES), holed, &type);
  EXPECT_PICKS(type, BOUNDS(-1, 14), 7, 9, 10, 12, -1, 1, 2, 4);
  MPI_Datatype fields[] = {holed, MPI_DOUBLE, MPI_INT};
  MPI_Type_create_struct(3, INTS(1, 0, 2), AINTS(3 * INT_BYTES, 80, -2 * INT_BYTES), fields, &type);
  MPI_Type_free(&holed);
  EXPECT_PICKS(type, BOUNDS(-2, 8), 3, 5, -2, -1);
}
