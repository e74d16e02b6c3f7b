#include "collective/blocks.h"

TEST(gather, .on = ANY, .with_data = true) {
  Blocks all = even_blocks();
  EITHER(MPI_Gather, MPI_Igather, outgoing(contribution())->data, here.count, here.type, all.data,
         here.count, here.type, here.root, here.comm);
  if (here.is_root) EXPECT_BLOCKS(all, contribution_of);
}
