// The even ranks publish a port, and the odd ones look it up and connect, twice.
#include "communicator/peers.h"

TEST(ports, .on = WORLD_ONLY) {
  static const char service[] = "conformance ports";
  bool is_server = here.rank % 2 == 0;
  MPI_Comm half;
  MPI_Comm_split(here.comm, is_server, 0, &half);
  char port[MPI_MAX_PORT_NAME] = "";
  if (here.rank == 0) {
    MPI_Open_port(MPI_INFO_NULL, port);
    MPI_Publish_name(service, MPI_INFO_NULL, port);
  }
  MPI_Barrier(here.comm);
  if (here.rank == 1) MPI_Lookup_name(service, MPI_INFO_NULL, port);

  for (int round = 0; round < 2; ++round) {
    MPI_Comm connection;
    MPI_Comm copy;
    (is_server ? MPI_Comm_accept : MPI_Comm_connect)(port, MPI_INFO_NULL, 0, half, &connection);
    MPI_Comm_dup(connection, &copy);
    EXPECT_PEERS(copy, every(2, is_server));
    MPI_Comm_disconnect(&connection);
    EXPECT(connection == MPI_COMM_NULL);
  }

  if (here.rank == 0) {
    MPI_Unpublish_name(service, MPI_INFO_NULL, port);
    MPI_Close_port(port);
  }
  MPI_Comm_free(&half);
}
