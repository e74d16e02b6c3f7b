// The two ends of a collective need the same type signature, not the same count or type.
#include "collective/blocks.h"

TEST(differing_type_maps, .on = ANY, .with_data = true) {
  MPI_Datatype whole;
  MPI_Type_contiguous(here.count, here.type, &whole);
  MPI_Type_commit(&whole);
  int count = here.rank % 2 ? here.count : 1;
  MPI_Datatype type = here.rank % 2 ? here.type : whole;

  Buffer* buffer = here.is_root ? outgoing(contribution()) : incoming();
  EITHER(MPI_Bcast, MPI_Ibcast, buffer->data, count, type, here.root, here.comm);
  if (here.is_leaf) EXPECT_HOLDS(buffer, contribution_of(here.root));

  Blocks all = even_blocks();
  EITHER(MPI_Allgather, MPI_Iallgather, outgoing(contribution())->data, count, type, all.data,
         here.count, here.type, here.comm);
  EXPECT_BLOCKS(all, contribution_of);
  MPI_Type_free(&whole);
}
