// Set bounds move no data, decide the step between elements, and carry into enclosing types.
#include "datatype/selections.h"

TEST(resized_types, .on = WORLD_ONLY) {
  MPI_Datatype holed = ints_with_a_hole();
  MPI_Datatype type;
  MPI_Type_create_resized(holed, 0, INT_BYTES, &type);
  EXPECT_PICKS(type, BOUNDS(0, 1), 0, 2);
  MPI_Type_create_resized(holed, 0, -4 * INT_BYTES, &type);
  EXPECT_PICKS(type, BOUNDS(0, -4), 0, 2);

  MPI_Datatype wide;
  MPI_Type_create_resized(holed, -2 * INT_BYTES, 7 * INT_BYTES, &wide);
  MPI_Type_contiguous(2, wide, &type);
  EXPECT_PICKS(type, BOUNDS(-2, 14), 0, 2, 7, 9);
  MPI_Type_create_resized(wide, INT_BYTES, 3 * INT_BYTES, &type);
  EXPECT_PICKS(type, BOUNDS(1, 3), 0, 2);
  EXPECT_PICKS(wide, BOUNDS(-2, 7), 0, 2);
  MPI_Type_free(&holed);
}
