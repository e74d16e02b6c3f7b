// Mistakes in the calls that MPI-3 added for making communicators.
#include "driver/suite.h"

static int refuse_to_copy(MPI_Comm comm, int key, void* state, void* value, void* copy, int* keep) {
  (void)comm, (void)key, (void)state, (void)value, (void)copy, (void)keep;
  return MPI_ERR_OTHER;
}

TEST(bad_copies, .on = INTRA, .errors_return = true) {
  MPI_Comm made;
  MPI_Info info = MPI_INFO_ENV;
  EXPECT_ERROR(MPI_ERR_INFO, MPI_Info_free(&info));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_get_info(MPI_COMM_NULL, &info));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_dup_with_info(MPI_COMM_NULL, MPI_INFO_NULL, &made));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Comm_idup(here.comm, NULL, &started_request));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Comm_split_type(here.comm, UNSET, 0, MPI_INFO_NULL, &made));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Comm_create_group(here.comm, MPI_GROUP_NULL, 0, &made));
  EXPECT_ERROR(MPI_ERR_TAG, MPI_Comm_create_group(here.comm, MPI_GROUP_EMPTY, MPI_ANY_TAG, &made));

  int key;
  MPI_Comm_create_keyval(refuse_to_copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_set_attr(here.comm, key, &key);
  EXPECT_FAILS(wait_if_started(MPI_Comm_idup(here.comm, &made, &started_request)));
  MPI_Comm_delete_attr(here.comm, key);
  MPI_Comm_free_keyval(&key);
}
