#include "collective/blocks.h"

TEST(alltoallv, .on = ANY, .with_data = true) {
  Blocks sent = filled(uneven_blocks(here.rank), message_to);
  Blocks received = uneven_blocks(here.rank);
  EITHER(MPI_Alltoallv, MPI_Ialltoallv, sent.data, sent.counts, sent.displacements, here.type,
         received.data, received.counts, received.displacements, here.type, here.comm);
  EXPECT_BLOCKS(received, message_from);
}
