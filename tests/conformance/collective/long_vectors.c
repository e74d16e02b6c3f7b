// Libraries keep algorithms for predefined operations and for vectors beyond 512 KiB.
#include <string.h>

#include "driver/suite.h"

TEST(long_vectors, .on = INTRA) {
  int share = 150001 / here.size;
  int length = share * here.size;
  int* own = scratch(length * sizeof(int));
  int* sums = scratch(length * sizeof(int));
  for (int i = 0; i < length; ++i) {
    own[i] = i + here.rank;
    sums[i] = i * here.size + here.size * (here.size - 1) / 2;
  }

  int* result = scratch(length * sizeof(int));
  MPI_Allreduce(own, result, length, MPI_INT, MPI_SUM, here.comm);
  EXPECT_ARRAY(result, sums, length);

  memset(result, 0, length * sizeof(int));
  MPI_Reduce(own, result, length, MPI_INT, MPI_SUM, here.root, here.comm);
  MPI_Bcast(result, length, MPI_INT, here.root, here.comm);
  EXPECT_ARRAY(result, sums, length);

  int* part = scratch(share * sizeof(int));
  memset(result, 0, length * sizeof(int));
  MPI_Reduce_scatter_block(own, part, share, MPI_INT, MPI_SUM, here.comm);
  MPI_Allgather(part, share, MPI_INT, result, share, MPI_INT, here.comm);
  EXPECT_ARRAY(result, sums, length);
}
