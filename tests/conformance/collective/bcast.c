#include "driver/suite.h"

TEST(bcast, .on = ANY, .with_data = true) {
  Buffer* buffer = here.is_root ? outgoing(contribution()) : incoming();
  EITHER(MPI_Bcast, MPI_Ibcast, buffer->data, here.count, here.type, here.root, here.comm);
  if (here.is_leaf) EXPECT_HOLDS(buffer, contribution_of(here.root));
}
