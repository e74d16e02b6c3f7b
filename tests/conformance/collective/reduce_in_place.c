#include "collective/reductions.h"

TEST(reduce_in_place, .on = INTRA, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Payload expected = reduction_of(here.size, here.count);
  Buffer* buffer = outgoing(contribution());
  if (here.is_root) {
    EITHER(MPI_Reduce, MPI_Ireduce, MPI_IN_PLACE, buffer->data, here.count, here.type, op,
           here.root, here.comm);
    EXPECT_HOLDS(buffer, expected);
  } else {
    EITHER(MPI_Reduce, MPI_Ireduce, buffer->data, NULL, here.count, here.type, op, here.root,
           here.comm);
  }

  buffer = outgoing(contribution());
  EITHER(MPI_Allreduce, MPI_Iallreduce, MPI_IN_PLACE, buffer->data, here.count, here.type, op,
         here.comm);
  EXPECT_HOLDS(buffer, expected);
  free_op(op);
}
