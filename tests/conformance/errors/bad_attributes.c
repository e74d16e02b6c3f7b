#include "driver/suite.h"

TEST(bad_attributes, .errors_return = true) {
  void* value;
  int found;
  int key = MPI_KEYVAL_INVALID;
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_get_attr(here.comm, key, &value, &found));
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_set_attr(here.comm, key, NULL));
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_delete_attr(here.comm, key));
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_free_keyval(&key));
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_set_attr(here.comm, MPI_TAG_UB, NULL));
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Comm_delete_attr(here.comm, MPI_TAG_UB));

  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Type_set_attr(MPI_INT, key, NULL));
  MPI_Comm_free_keyval(&key);
}
