#include "collective/blocks.h"

TEST(gatherv, .on = ANY, .with_data = true) {
  Blocks all = uneven_blocks(0);
  EITHER(MPI_Gatherv, MPI_Igatherv, outgoing(contribution())->data, uneven_count(here.rank),
         here.type, all.data, all.counts, all.displacements, here.type, here.root, here.comm);
  if (here.is_root) EXPECT_BLOCKS(all, contribution_of);
}
