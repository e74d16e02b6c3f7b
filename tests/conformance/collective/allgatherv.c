#include "collective/blocks.h"

TEST(allgatherv, .on = ANY, .with_data = true) {
  Blocks all = uneven_blocks(0);
  EITHER(MPI_Allgatherv, MPI_Iallgatherv, outgoing(contribution())->data, uneven_count(here.rank),
         here.type, all.data, all.counts, all.displacements, here.type, here.comm);
  EXPECT_BLOCKS(all, contribution_of);
}
