// The case's elements are shared out so that later ranks get more.
#include "collective/reductions.h"

static int first_scattered_to(int rank) {
  return (int)((long long)here.count * rank * rank / here.size / here.size);
}

TEST(reduce_scatter, .on = ANY, .with_data = true) {
  int counts[here.size];
  for (int rank = 0; rank < here.size; ++rank) {
    counts[rank] = first_scattered_to(rank + 1) - first_scattered_to(rank);
  }
  int share = counts[here.rank];
  Payload expected =
      reduction_of(here.peers, here.count) + payload_bytes(first_scattered_to(here.rank));

  MPI_Op op = create_bytewise_op();
  Buffer* own = outgoing(contribution());
  Buffer* result = blank(share);
  EITHER(MPI_Reduce_scatter, MPI_Ireduce_scatter, own->data, result->data, counts, here.type, op,
         here.comm);
  predict(result, 0, share, expected);
  EXPECT_AS_PREDICTED(result);

  if (!here.is_inter) {
    EITHER(MPI_Reduce_scatter, MPI_Ireduce_scatter, MPI_IN_PLACE, own->data, counts, here.type, op,
           here.comm);
    fill(own, share, here.count - share, contribution());  // the rest is undefined
    predict(own, 0, share, expected);
    EXPECT_AS_PREDICTED(own);
  }
  free_op(op);
}
