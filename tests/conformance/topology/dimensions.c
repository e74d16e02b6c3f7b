// Free dimensions come out as even as can be, and in falling order.
#include "driver/suite.h"

#define EXPECT_DIMENSIONS(nodes, given, ...)                                           \
  do {                                                                                 \
    int* dimensions = given;                                                           \
    MPI_Dims_create(nodes, (int)(sizeof INTS(__VA_ARGS__) / sizeof(int)), dimensions); \
    EXPECT_INTS(dimensions, __VA_ARGS__);                                              \
  } while (0)

TEST(dimensions, .on = WORLD_ONLY) {
  EXPECT_DIMENSIONS(6, INTS(0, 0), 3, 2);
  EXPECT_DIMENSIONS(7, INTS(0, 0), 7, 1);
  EXPECT_DIMENSIONS(1, INTS(0, 0, 0), 1, 1, 1);
  EXPECT_DIMENSIONS(6, INTS(0, 3, 0), 2, 3, 1);
  EXPECT_DIMENSIONS(72, INTS(0, 0), 9, 8);
  EXPECT_DIMENSIONS(1000, INTS(0, 0, 0), 10, 10, 10);
  EXPECT_DIMENSIONS(12, INTS(2, 6), 2, 6);
}
