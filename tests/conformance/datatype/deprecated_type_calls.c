#include "datatype/selections.h"

TEST(deprecated_type_calls, .on = WORLD_ONLY) {
  MPI_Datatype type;
  MPI_Type_hvector(2, 2, 3 * INT_BYTES, MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(0, 5), 0, 1, 3, 4);
  MPI_Type_hindexed(2, INTS(1, 2), AINTS(5 * INT_BYTES, INT_BYTES), MPI_INT, &type);
  EXPECT_PICKS(type, BOUNDS(1, 5), 5, 1, 2);

  MPI_Datatype fields[] = {MPI_LB, MPI_INT, MPI_UB};
  MPI_Type_struct(3, INTS(1, 2, 1), AINTS(-3 * INT_BYTES, 0, 6 * INT_BYTES), fields, &type);
  EXPECT_GIVES_AS(MPI_Aint, -3 * INT_BYTES, MPI_Type_lb, type);
  EXPECT_GIVES_AS(MPI_Aint, 6 * INT_BYTES, MPI_Type_ub, type);
  EXPECT_GIVES_AS(MPI_Aint, 9 * INT_BYTES, MPI_Type_extent, type);
  EXPECT_PICKS(type, BOUNDS(-3, 9), 0, 1);

  MPI_Aint address;
  MPI_Get_address(fields, &address);
  EXPECT_GIVES_AS(MPI_Aint, address + sizeof *fields, MPI_Address, &fields[1]);
}
