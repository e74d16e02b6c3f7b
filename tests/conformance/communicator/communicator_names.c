// Names are local, are not inherited, and are cut to the longest allowed.
#include <string.h>

#include "driver/suite.h"

TEST(communicator_names, .on = WORLD_ONLY) {
  char name[MPI_MAX_OBJECT_NAME];
  EXPECT_GIVES(14, MPI_Comm_get_name, MPI_COMM_WORLD, name);
  EXPECT_TEXT(name, "MPI_COMM_WORLD");
  EXPECT_GIVES(13, MPI_Comm_get_name, MPI_COMM_SELF, name);
  EXPECT_TEXT(name, "MPI_COMM_SELF");

  MPI_Comm copy;
  MPI_Comm_dup(here.comm, &copy);
  EXPECT_GIVES(0, MPI_Comm_get_name, copy, name);
  EXPECT_TEXT(name, "");
  const char* own_name = here.rank % 2 ? "odd" : "even";
  MPI_Comm_set_name(copy, own_name);
  EXPECT_GIVES(strlen(own_name), MPI_Comm_get_name, copy, name);
  EXPECT_TEXT(name, own_name);

  char too_long[2 * MPI_MAX_OBJECT_NAME] = "";
  memset(too_long, 'x', sizeof too_long - 1);
  MPI_Comm_set_name(copy, too_long);
  EXPECT_GIVES(MPI_MAX_OBJECT_NAME - 1, MPI_Comm_get_name, copy, name);
  MPI_Comm_free(&copy);
}
