#include "collective/reductions.h"

TEST(reduce, .on = ANY, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Buffer* result = incoming();
  EITHER(MPI_Reduce, MPI_Ireduce, outgoing(contribution())->data, result->data, here.count,
         here.type, op, here.root, here.comm);
  if (here.is_root) EXPECT_HOLDS(result, reduction_of(here.peers, here.count));
  free_op(op);
}
