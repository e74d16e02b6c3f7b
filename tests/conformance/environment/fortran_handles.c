// Handles and statuses survive the way to Fortran and back.
#include "driver/suite.h"

#define EXPECT_ROUND_TRIP(kind, handle) \
  EXPECT(MPI_##kind##_f2c(MPI_##kind##_c2f(handle)) == (handle))

TEST(fortran_handles, .on = ANY) {
  MPI_Group group;
  MPI_Request request;
  MPI_Comm_group(here.comm, &group);
  MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, here.comm, &request);
  EXPECT_ROUND_TRIP(Comm, here.comm);
  EXPECT_ROUND_TRIP(Comm, MPI_COMM_NULL);
  EXPECT_ROUND_TRIP(Group, group);
  EXPECT_ROUND_TRIP(Request, request);
  EXPECT_ROUND_TRIP(Type, MPI_DOUBLE);
  EXPECT_ROUND_TRIP(Op, MPI_MAXLOC);
  EXPECT_ROUND_TRIP(Errhandler, MPI_ERRORS_RETURN);
  MPI_Request_free(&request);
  MPI_Group_free(&group);

  MPI_Status status;
  MPI_Sendrecv_replace(INTS(1), 1, MPI_INT, 0, 9, 0, 9, MPI_COMM_SELF, &status);
  MPI_Fint fortran_status[sizeof status / sizeof(MPI_Fint)];
  MPI_Status restored = {0};
  MPI_Status_c2f(&status, fortran_status);
  MPI_Status_f2c(fortran_status, &restored);
  EXPECT_STATUS(restored, 0, 9);
}

#ifndef LACKS_F08_STATUSES
TEST(fortran_2008_statuses, .on = WORLD_ONLY) {
  MPI_Status status;
  MPI_Sendrecv_replace(INTS(1), 1, MPI_INT, 0, 9, 0, 9, MPI_COMM_SELF, &status);
  MPI_F08_status first = {0};
  MPI_Fint array[sizeof status / sizeof(MPI_Fint)] = {0};
  MPI_F08_status second = {0};
  MPI_Status restored = {0};
  MPI_Status_c2f08(&status, &first);
  MPI_Status_f082f(&first, array);
  MPI_Status_f2f08(array, &second);
  MPI_Status_f082c(&second, &restored);
  EXPECT_STATUS(restored, 0, 9);
}
#endif
