#include "collective/blocks.h"

TEST(alltoall_in_place, .on = INTRA, .with_data = true) {
  Blocks blocks = filled(even_blocks(), message_to);
  EITHER(MPI_Alltoall, MPI_Ialltoall, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, blocks.data, here.count,
         here.type, here.comm);
  EXPECT_BLOCKS(blocks, message_from);

  blocks = filled(uneven_blocks(here.rank), message_to);
  EITHER(MPI_Alltoallv, MPI_Ialltoallv, MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, blocks.data,
         blocks.counts, blocks.displacements, here.type, here.comm);
  EXPECT_BLOCKS(blocks, message_from);

  int offsets[here.peers];
  MPI_Datatype types[here.peers];
  for (int peer = 0; peer < here.peers; ++peer) {
    offsets[peer] = blocks.displacements[peer] * here.layout->extent;
    types[peer] = here.type;
  }
  EITHER(MPI_Alltoallw, MPI_Ialltoallw, MPI_IN_PLACE, NULL, NULL, NULL,
         filled(blocks, message_to).data, blocks.counts, offsets, types, here.comm);
  EXPECT_BLOCKS(blocks, message_from);
}
