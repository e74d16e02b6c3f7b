// A type of absolute addresses joins separate variables, with MPI_BOTTOM as the buffer.
#include "driver/suite.h"

TEST(absolute_addresses, .on = ANY) {
  int* number = scratch(sizeof(int));
  double fraction = here.is_root ? 0.25 : 0;
  *number = here.is_root ? 42 : 0;
  MPI_Aint addresses[2];
  MPI_Get_address(number, &addresses[0]);
  MPI_Get_address(&fraction, &addresses[1]);
  MPI_Datatype type;
  MPI_Type_create_struct(2, INTS(1, 1), addresses, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, here.root, here.comm);
  if (here.is_leaf) EXPECT(*number == 42 && fraction == 0.25);
  MPI_Type_free(&type);
}
