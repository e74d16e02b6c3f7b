#include "datatype/selections.h"

TEST(subarray, .on = WORLD_ONLY) {
  MPI_Datatype type;
  MPI_Type_create_subarray(2, INTS(4, 5), INTS(2, 3), INTS(1, 2), MPI_ORDER_C, MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(0, 20), 7, 8, 9, 12, 13, 14);
  MPI_Type_create_subarray(2, INTS(4, 5), INTS(2, 3), INTS(1, 2), MPI_ORDER_FORTRAN, MPI_INT,
                           &type);
  EXPECT_PICKS(type, BOUNDS(0, 20), 9, 10, 13, 14, 17, 18);

  MPI_Datatype holed = ints_with_a_hole();
  MPI_Type_create_subarray(3, INTS(2, 3, 2), INTS(2, 1, 1), INTS(0, 2, 1), MPI_ORDER_C, holed,
                           &type);
  EXPECT_PICKS(type, BOUNDS(0, 36), 15, 17, 33, 35);
  MPI_Type_free(&holed);
}
