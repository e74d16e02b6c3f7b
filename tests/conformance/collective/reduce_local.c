#include "collective/reductions.h"

TEST(reduce_local, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Buffer* result = outgoing(contribution_of(1));
  MPI_Reduce_local(outgoing(contribution_of(0))->data, result->data, here.count, here.type, op);
  EXPECT_HOLDS(result, reduction_of(2, here.count));
  free_op(op);
}
