#include "driver/suite.h"

TEST(empty_types, .on = RING) {
  MPI_Datatype empty;
  MPI_Type_contiguous(0, MPI_INT, &empty);
  MPI_Type_commit(&empty);
  EXPECT_GIVES(0, MPI_Type_size, empty);
  EXPECT_GIVES_AS(MPI_Aint, 0, MPI_Type_extent, empty);
  MPI_Status status;
  MPI_Sendrecv(outgoing(contribution())->data, 5, empty, here.next, 0, incoming()->data, 5, empty,
               here.previous, 0, here.comm, &status);
  EXPECT_GIVES(0, MPI_Get_count, &status, empty);
  MPI_Type_free(&empty);
}
