// Each block is sent as one element of a type of its own. Displacements are in bytes.
#include "collective/blocks.h"

TEST(alltoallw, .on = ANY, .with_data = true) {
  Blocks sent = filled(uneven_blocks(here.rank), message_to);
  Blocks received = uneven_blocks(here.rank);
  int ones[here.peers];
  int offsets[here.peers];
  MPI_Datatype whole_blocks[here.peers];
  MPI_Datatype elements[here.peers];
  for (int peer = 0; peer < here.peers; ++peer) {
    ones[peer] = 1;
    offsets[peer] = sent.displacements[peer] * here.layout->extent;
    elements[peer] = here.type;
    MPI_Type_contiguous(sent.counts[peer], here.type, &whole_blocks[peer]);
    MPI_Type_commit(&whole_blocks[peer]);
  }
  EITHER(MPI_Alltoallw, MPI_Ialltoallw, sent.data, ones, offsets, whole_blocks, received.data,
         received.counts, offsets, elements, here.comm);
  EXPECT_BLOCKS(received, message_from);
  for (int peer = 0; peer < here.peers; ++peer) MPI_Type_free(&whole_blocks[peer]);
}
