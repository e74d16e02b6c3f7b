#include "collective/reductions.h"

TEST(scan, .on = INTRA, .with_data = true) {
  MPI_Op op = create_bytewise_op();
  Payload expected = reduction_of(here.rank + 1, here.count);
  Buffer* own = outgoing(contribution());
  Buffer* result = incoming();
  EITHER(MPI_Scan, MPI_Iscan, own->data, result->data, here.count, here.type, op, here.comm);
  EXPECT_HOLDS(result, expected);
  EITHER(MPI_Scan, MPI_Iscan, MPI_IN_PLACE, own->data, here.count, here.type, op, here.comm);
  EXPECT_HOLDS(own, expected);
  free_op(op);
}
