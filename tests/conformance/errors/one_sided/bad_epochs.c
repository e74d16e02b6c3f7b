// Calls outside the epoch that they need.
#include "driver/suite.h"

TEST(bad_epochs, .errors_return = true) {
  int memory = 0;
  int value = 1;
  MPI_Win window;
  MPI_Win_create(&memory, sizeof memory, 1, MPI_INFO_NULL, here.comm, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Put(&value, 1, MPI_INT, here.next, 0, 1, MPI_INT, window));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_unlock(here.next, window));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_complete(window));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_wait(window));

  MPI_Win_lock(MPI_LOCK_SHARED, here.next, 0, window);
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_lock(MPI_LOCK_SHARED, here.next, 0, window));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Get(&value, 1, MPI_INT, here.rank, 0, 1, MPI_INT, window));
  EXPECT_ERROR(MPI_SUCCESS, MPI_Win_unlock(here.next, window));
  MPI_Win_free(&window);
  EXPECT_EQUAL(memory, 0);
}
