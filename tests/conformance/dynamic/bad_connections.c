#include "dynamic/children.h"

TEST(bad_connections, .errors_return = true) {
  MPI_Comm comm;
  int code = MPI_SUCCESS;
  EXPECT_ERROR(MPI_ERR_SPAWN, MPI_Comm_spawn("/no/such/program", MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0,
                                             here.comm, &comm, &code));
  EXPECT_ERROR(MPI_ERR_SPAWN, code);
  EXPECT_ERROR(MPI_ERR_ROOT, MPI_Comm_spawn(own_program(), MPI_ARGV_NULL, 1, MPI_INFO_NULL,
                                            here.size, here.comm, &comm, MPI_ERRCODES_IGNORE));
  if (here.rank > 0) return;

  static const char service[] = "conformance withdrawn";
  char port[MPI_MAX_PORT_NAME];
  char found[MPI_MAX_PORT_NAME];
  MPI_Open_port(MPI_INFO_NULL, port);
  EXPECT_ERROR(MPI_SUCCESS, MPI_Publish_name(service, MPI_INFO_NULL, port));
  EXPECT_ERROR(MPI_SUCCESS, MPI_Unpublish_name(service, MPI_INFO_NULL, port));
  EXPECT_ERROR(MPI_ERR_NAME, MPI_Lookup_name(service, MPI_INFO_NULL, found));
  EXPECT_ERROR(MPI_ERR_SERVICE, MPI_Unpublish_name(service, MPI_INFO_NULL, port));
  MPI_Close_port(port);
  EXPECT_ERROR(MPI_ERR_PORT, MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &comm));
}
