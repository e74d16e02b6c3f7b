#include "collective/blocks.h"

TEST(alltoall, .on = ANY, .with_data = true) {
  Blocks received = even_blocks();
  EITHER(MPI_Alltoall, MPI_Ialltoall, filled(even_blocks(), message_to).data, here.count, here.type,
         received.data, here.count, here.type, here.comm);
  EXPECT_BLOCKS(received, message_from);
}
