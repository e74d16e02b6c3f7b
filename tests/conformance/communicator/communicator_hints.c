// A communicator tells of the hints that are in use, and an unknown one is not.
#include "communicator/peers.h"

TEST(communicator_hints, .on = ANY) {
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "no_such_hint", "true");
  MPI_Comm copy;
  MPI_Comm_dup_with_info(here.comm, hints, &copy);
  MPI_Comm_set_info(copy, hints);
  MPI_Info_free(&hints);

  MPI_Comm_get_info(copy, &hints);
  int length;
  EXPECT_GIVES(false, MPI_Info_get_valuelen, hints, "no_such_hint", &length);
  MPI_Info_free(&hints);
  EXPECT_GIVES(MPI_CONGRUENT, MPI_Comm_compare, here.comm, copy);
  EXPECT_PEERS(copy, peers_every(1, 0));
}
