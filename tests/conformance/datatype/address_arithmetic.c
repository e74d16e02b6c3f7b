#include "driver/suite.h"

TEST(address_arithmetic, .on = WORLD_ONLY) {
  double values[4] = {0};
  MPI_Aint first;
  MPI_Aint last;
  MPI_Get_address(&values[0], &first);
  MPI_Get_address(&values[3], &last);
  EXPECT_EQUAL(MPI_Aint_diff(first, last), -24);
  EXPECT_EQUAL(MPI_Aint_add(first, 24), last);
  EXPECT_EQUAL(MPI_Aint_add(last, -24), first);
}
