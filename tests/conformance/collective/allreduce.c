#include "collective/reductions.h"

TEST(allreduce, .on = ANY, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Buffer* result = incoming();
  EITHER(MPI_Allreduce, MPI_Iallreduce, outgoing(contribution())->data, result->data, here.count,
         here.type, op, here.comm);
  EXPECT_HOLDS(result, reduction_of(here.peers, here.count));
  free_op(op);
}
