#include "datatype/selections.h"

enum {
  BLOCK = MPI_DISTRIBUTE_BLOCK,
  CYCLIC = MPI_DISTRIBUTE_CYCLIC,
  WHOLE = MPI_DISTRIBUTE_NONE,
  DEFAULT = MPI_DISTRIBUTE_DFLT_DARG,
};

// One rank's part of a 3 x 5 array.
static MPI_Datatype part_of_array(int rank, int* grid, int* distributions, int* blocks, int order) {
  MPI_Datatype type;
  MPI_Type_create_darray(grid[0] * grid[1], rank, 2, INTS(3, 5), distributions, blocks, grid, order,
                         MPI_INT, &type);
  return type;
}

TEST(distributed_array, .on = WORLD_ONLY) {
  int* defaults = INTS(DEFAULT, DEFAULT);
  Bounds whole = {0, 15};
  EXPECT_PICKS(part_of_array(1, INTS(2, 2), INTS(BLOCK, BLOCK), defaults, MPI_ORDER_C), whole, 3, 4,
               8, 9);
  EXPECT_PICKS(part_of_array(2, INTS(2, 2), INTS(BLOCK, CYCLIC), defaults, MPI_ORDER_C), whole, 10,
               12, 14);
  EXPECT_PICKS(part_of_array(0, INTS(3, 2), INTS(CYCLIC, CYCLIC), INTS(1, 2), MPI_ORDER_C), whole,
               0, 1, 4);
  EXPECT_PICKS(part_of_array(1, INTS(1, 2), INTS(WHOLE, BLOCK), INTS(DEFAULT, 4), MPI_ORDER_C),
               whole, 4, 9, 14);
  EXPECT_PICKS(part_of_array(1, INTS(2, 2), INTS(CYCLIC, BLOCK), defaults, MPI_ORDER_FORTRAN),
               whole, 9, 11, 12, 14);
}
