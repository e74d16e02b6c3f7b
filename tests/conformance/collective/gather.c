#include "collective/blocks.h"

TEST(gather, .on = ANY, .with_data = true) {
  Blocks all = even_blocks();
  MPI_Gather(outgoing(contribution())->data, here.count, here.type, all.data, here.count, here.type,
             here.root, here.comm);
  if (here.is_root) EXPECT_BLOCKS(all, contribution_of);
}
