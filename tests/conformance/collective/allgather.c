#include "collective/blocks.h"

TEST(allgather, .on = ANY, .with_data = true) {
  Blocks all = even_blocks();
  EITHER(MPI_Allgather, MPI_Iallgather, outgoing(contribution())->data, here.count, here.type,
         all.data, here.count, here.type, here.comm);
  EXPECT_BLOCKS(all, contribution_of);
}
