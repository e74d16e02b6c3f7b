// A callback's error fails the call that it serves.
#include "driver/suite.h"

static int refuse_copy(MPI_Comm comm, int key, void* state, void* value, void* copy, int* keep) {
  (void)comm, (void)key, (void)state, (void)value, (void)copy;
  *keep = false;
  return MPI_ERR_OTHER;
}

TEST(failing_callback, .errors_return = true) {
  int key;
  MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm copy;
  MPI_Comm_set_attr(here.comm, key, NULL);
  EXPECT_ERROR(MPI_ERR_OTHER, MPI_Comm_dup(here.comm, &copy));
  MPI_Comm_delete_attr(here.comm, key);
  MPI_Comm_free_keyval(&key);
}
