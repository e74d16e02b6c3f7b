#include "collective/reductions.h"

TEST(reduce_scatter_block, .on = ANY, .with_data = true) {
  // Both groups of an intercommunicator must reduce the same total.
  int share = here.is_inter ? here.count / (here.size * here.peers) * here.peers
                            : (here.count + here.size - 1) / here.size;
  int total = share * here.size;
  Payload expected = reduction_of(here.peers, total) + payload_bytes(here.rank * share);
  here.count = share;

  MPI_Op op = create_bytewise_op();
  Buffer* own = blank(total);
  Buffer* result = incoming();
  fill(own, 0, total, contribution());
  EITHER(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, own->data, result->data, share,
         here.type, op, here.comm);
  EXPECT_HOLDS(result, expected);

  if (!here.is_inter) {
    EITHER(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, MPI_IN_PLACE, own->data, share,
           here.type, op, here.comm);
    fill(own, share, total - share, contribution());  // the rest is undefined
    EXPECT_HOLDS(own, expected);
  }
  free_op(op);
}
