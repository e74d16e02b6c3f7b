#include "driver/suite.h"

TEST(bad_datatypes, .errors_return = true) {
  MPI_Datatype type = MPI_INT;
  MPI_Datatype none = MPI_DATATYPE_NULL;
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_free(&type));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_free(&none));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_commit(&none));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_size(none, INTS(0)));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_dup(none, &type));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_contiguous(1, none, &type));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_create_resized(none, 0, 4, &type));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Type_create_struct(1, INTS(1), AINTS(0), &none, &type));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Type_contiguous(-1, MPI_INT, &type));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Type_vector(-1, 1, 1, MPI_INT, &type));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Type_indexed(-1, INTS(1), INTS(0), MPI_INT, &type));
  EXPECT_FAILS(MPI_Type_vector(1, -1, 1, MPI_INT, &type));
  EXPECT_FAILS(MPI_Type_indexed(1, INTS(-1), INTS(0), MPI_INT, &type));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Type_indexed(1, NULL, INTS(0), MPI_INT, &type));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Type_contiguous(1, MPI_INT, NULL));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Type_size(MPI_INT, NULL));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Type_match_size(MPI_TYPECLASS_REAL, 3, &type));
  EXPECT_ERROR(MPI_ERR_ARG,
               MPI_Type_create_subarray(1, INTS(4), INTS(3), INTS(2), MPI_ORDER_C, MPI_INT, &type));
  EXPECT_ERROR(MPI_ERR_ARG,
               MPI_Type_create_subarray(1, INTS(4), INTS(2), INTS(2), UNSET, MPI_INT, &type));

  char packed[4];
  EXPECT_FAILS(MPI_Pack(INTS(1, 2), 2, MPI_INT, packed, sizeof packed, INTS(0), here.comm));
}
