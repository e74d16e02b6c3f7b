#include "driver/suite.h"

TEST(bad_windows, .errors_return = true) {
  int memory[2] = {0};
  MPI_Win window;
  EXPECT_ERROR(MPI_ERR_SIZE, MPI_Win_create(memory, -1, 1, MPI_INFO_NULL, here.comm, &window));
  EXPECT_FAILS(MPI_Win_create(memory, 4, 0, MPI_INFO_NULL, here.comm, &window));
  EXPECT_ERROR(MPI_ERR_COMM, MPI_Win_create(memory, 4, 1, MPI_INFO_NULL, MPI_COMM_NULL, &window));
  EXPECT_ERROR(MPI_ERR_WIN, MPI_Win_fence(0, MPI_WIN_NULL));

  MPI_Win_create(memory, sizeof memory, sizeof(int), MPI_INFO_NULL, here.comm, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  EXPECT_ERROR(MPI_ERR_LOCKTYPE, MPI_Win_lock(UNSET, 0, 0, window));

  int value = 1;
  MPI_Win_fence(0, window);
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Put(&value, 1, MPI_INT, here.size, 0, 1, MPI_INT, window));
  EXPECT_ERROR(MPI_ERR_COUNT, MPI_Put(&value, -1, MPI_INT, 0, 0, 1, MPI_INT, window));
  EXPECT_ERROR(MPI_ERR_DISP, MPI_Get(&value, 1, MPI_INT, 0, -1, 1, MPI_INT, window));
  EXPECT_ERROR(MPI_ERR_TYPE, MPI_Get(&value, 1, MPI_INT, 0, 0, 1, MPI_DATATYPE_NULL, window));
  EXPECT_ERROR(MPI_ERR_OP,
               MPI_Accumulate(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_OP_NULL, window));
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  MPI_Win_free(&window);
  EXPECT_INTS(memory, 0, 0);
}
