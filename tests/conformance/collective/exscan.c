// Rank 0 gets no result. In place, its buffer stays as it is.
#include "collective/reductions.h"

TEST(exscan, .on = INTRA, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Payload expected = here.rank ? reduction_of(here.rank, here.count) : contribution();
  Buffer* own = outgoing(contribution());
  Buffer* result = incoming();
  EITHER(MPI_Exscan, MPI_Iexscan, own->data, result->data, here.count, here.type, op, here.comm);
  if (here.rank == 0) fill(result, 0, here.count, expected);
  EXPECT_HOLDS(result, expected);
  EITHER(MPI_Exscan, MPI_Iexscan, MPI_IN_PLACE, own->data, here.count, here.type, op, here.comm);
  EXPECT_HOLDS(own, expected);
  free_op(op);
}
