#include "driver/suite.h"

TEST(bad_communicators, .errors_return = true) {
  MPI_Comm none = MPI_COMM_NULL;
  MPI_Comm comm = MPI_COMM_WORLD;
  MPI_Group group;
  int answer;
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_free(&comm));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_free(&none));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_rank(none, &answer));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_dup(none, &comm));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_split(none, 0, 0, &comm));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_compare(here.comm, none, &answer));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_set_name(none, "nothing"));
  EXPECT_ERROR(MPI_ERR_GROUP, MPI_Comm_create(here.comm, MPI_GROUP_NULL, &comm));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Comm_size(here.comm, NULL));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Comm_set_errhandler(here.comm, MPI_ERRHANDLER_NULL));
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Intercomm_create(here.comm, here.size, here.comm, 0, 0, &comm));

  // These need an intercommunicator.
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_remote_size(here.comm, &answer));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Comm_remote_group(here.comm, &group));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Intercomm_merge(here.comm, false, &comm));
}
