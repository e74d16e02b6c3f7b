#include <string.h>

#include "driver/suite.h"

TEST(bad_hints, .errors_return = true) {
  char too_long[MPI_MAX_INFO_VAL + 2] = "";
  memset(too_long, 'x', sizeof too_long - 1);
  MPI_Info info;
  MPI_Info_create(&info);
  EXPECT_ERROR(MPI_ERR_INFO_KEY, MPI_Info_set(info, too_long, "value"));
  EXPECT_ERROR(MPI_ERR_INFO_KEY, MPI_Info_set(info, "", "value"));
  EXPECT_ERROR(MPI_ERR_INFO_VALUE, MPI_Info_set(info, "key", too_long));
  EXPECT_ERROR(MPI_ERR_INFO_NOKEY, MPI_Info_delete(info, "key"));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Info_get_nthkey(info, 0, too_long));
  EXPECT_GIVES(0, MPI_Info_get_nkeys, info);
  MPI_Info_free(&info);
  EXPECT_ERROR(MPI_ERR_INFO, MPI_Info_set(info, "key", "value"));
  EXPECT_ERROR(MPI_ERR_INFO, MPI_Info_free(&info));
}
