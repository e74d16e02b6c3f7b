#include "driver/suite.h"

static int refuse_copy(MPI_Comm comm, int key, void* state, void* value, void* copy, int* keep) {
  (void)comm, (void)key, (void)state, (void)value, (void)copy;
  *keep = false;
  return MPI_ERR_OTHER;
}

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

  MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  EXPECT_ERROR(MPI_ERR_KEYVAL, MPI_Type_set_attr(MPI_INT, key, NULL));

  // A callback's error fails the call that it serves.
  MPI_Comm copy;
  MPI_Comm_set_attr(here.comm, key, NULL);
  EXPECT_ERROR(MPI_ERR_OTHER, MPI_Comm_dup(here.comm, &copy));
  MPI_Comm_delete_attr(here.comm, key);
  MPI_Comm_free_keyval(&key);
}
