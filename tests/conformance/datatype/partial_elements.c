// A message may end inside an element. It then has no count, but a number of basic elements.
#include "datatype/selections.h"

TEST(partial_elements, .on = RING) {
  MPI_Datatype holed = ints_with_a_hole();
  MPI_Type_commit(&holed);
  int received[6] = {0};
  MPI_Status status;
  MPI_Sendrecv(INTS(7, 8, 9), 3, MPI_INT, here.next, 0, received, 2, holed, here.previous, 0,
               here.comm, &status);
  EXPECT_INTS(received, 7, 0, 8, 9, 0, 0);
  EXPECT_GIVES(MPI_UNDEFINED, MPI_Get_count, &status, holed);
  EXPECT_GIVES(3, MPI_Get_elements, &status, holed);
  MPI_Type_free(&holed);
}
