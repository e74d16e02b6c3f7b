#include "driver/suite.h"

TEST(ranks_and_sizes, .on = ANY) {
  EXPECT_GIVES(here.rank, MPI_Comm_rank, here.comm);
  EXPECT_GIVES(here.size, MPI_Comm_size, here.comm);
  EXPECT_GIVES(here.is_inter, MPI_Comm_test_inter, here.comm);
  if (here.is_inter) EXPECT_GIVES(here.peers, MPI_Comm_remote_size, here.comm);
}
