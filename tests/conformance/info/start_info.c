// A library may leave out any key of MPI_INFO_ENV, but what it gives must be true.
#include <stdlib.h>

#include "driver/suite.h"

TEST(start_info, .on = WORLD_ONLY) {
  MPI_Info copy;
  MPI_Info_dup(MPI_INFO_ENV, &copy);
  int keys = UNSET;
  MPI_Info_get_nkeys(MPI_INFO_ENV, &keys);
  EXPECT_GIVES(keys, MPI_Info_get_nkeys, copy);
  MPI_Info_free(&copy);

  char value[MPI_MAX_INFO_VAL + 1];
  int is_set = UNSET;
  MPI_Info_get(MPI_INFO_ENV, "maxprocs", MPI_MAX_INFO_VAL, value, &is_set);
  if (is_set) EXPECT_EQUAL(atoi(value), here.world_size);
}
