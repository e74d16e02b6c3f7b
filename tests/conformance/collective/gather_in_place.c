// The root's block stays where it is, and the arguments that only the root needs are ignored.
#include "collective/blocks.h"

TEST(gather_in_place, .on = INTRA, .with_data = true) {
  if (!here.is_root) {
    void* own = outgoing(contribution())->data;
    EITHER(MPI_Gather, MPI_Igather, own, here.count, here.type, NULL, 0, MPI_DATATYPE_NULL,
           here.root, here.comm);
    EITHER(MPI_Gatherv, MPI_Igatherv, own, uneven_count(here.rank), here.type, NULL, NULL, NULL,
           MPI_DATATYPE_NULL, here.root, here.comm);
    return;
  }
  Blocks even = even_blocks();
  fill_block(even, here.rank, contribution());
  EITHER(MPI_Gather, MPI_Igather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, even.data, here.count,
         here.type, here.root, here.comm);
  EXPECT_BLOCKS(even, contribution_of);

  Blocks uneven = uneven_blocks(0);
  fill_block(uneven, here.rank, contribution());
  EITHER(MPI_Gatherv, MPI_Igatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, uneven.data, uneven.counts,
         uneven.displacements, here.type, here.root, here.comm);
  EXPECT_BLOCKS(uneven, contribution_of);
}
