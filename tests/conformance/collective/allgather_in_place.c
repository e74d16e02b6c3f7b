#include "collective/blocks.h"

TEST(allgather_in_place, .on = INTRA, .with_data = true) {
  Blocks even = even_blocks();
  fill_block(even, here.rank, contribution());
  EITHER(MPI_Allgather, MPI_Iallgather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, even.data, here.count,
         here.type, here.comm);
  EXPECT_BLOCKS(even, contribution_of);

  Blocks uneven = uneven_blocks(0);
  fill_block(uneven, here.rank, contribution());
  EITHER(MPI_Allgatherv, MPI_Iallgatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, uneven.data,
         uneven.counts, uneven.displacements, here.type, here.comm);
  EXPECT_BLOCKS(uneven, contribution_of);
}
