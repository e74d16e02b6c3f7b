#include "driver/suite.h"

static int world_attribute(int key, int if_absent) {
  int* value;
  int present = false;
  MPI_Comm_get_attr(MPI_COMM_WORLD, key, &value, &present);
  return present ? *value : if_absent;
}

TEST(world_attributes, .on = WORLD_ONLY) {
  EXPECT(world_attribute(MPI_TAG_UB, UNSET) >= 32767);
  EXPECT(world_attribute(MPI_LASTUSEDCODE, UNSET) >= MPI_ERR_LASTCODE);
  EXPECT_EQUAL(world_attribute(MPI_IO, UNSET), MPI_ANY_SOURCE);
  EXPECT_EQUAL(world_attribute(MPI_APPNUM, 0), 0);
  EXPECT(world_attribute(MPI_UNIVERSE_SIZE, here.size) >= here.size);
  int host = world_attribute(MPI_HOST, MPI_PROC_NULL);
  EXPECT(host == MPI_PROC_NULL || (host >= 0 && host < here.size));
  int is_global = world_attribute(MPI_WTIME_IS_GLOBAL, false);
  EXPECT(is_global == false || is_global == true);
}
