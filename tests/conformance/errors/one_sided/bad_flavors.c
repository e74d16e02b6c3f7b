// Calls on the wrong flavor of window, and accesses that the atomic calls do not allow.
#include "driver/suite.h"

TEST(bad_flavors, .errors_return = true) {
  int memory[2] = {0};
  MPI_Win window;
  MPI_Win_create(memory, sizeof memory, 1, MPI_INFO_NULL, here.comm, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPI_Aint size;
  int unit;
  void* base;
  EXPECT_ERROR(MPI_ERR_RMA_FLAVOR, MPI_Win_shared_query(window, 0, &size, &unit, &base));
  EXPECT_ERROR(MPI_ERR_RMA_FLAVOR, MPI_Win_attach(window, &size, sizeof size));
  EXPECT_ERROR(MPI_ERR_RMA_FLAVOR, MPI_Win_detach(window, &size));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_flush(here.next, window));
  EXPECT_ERROR(MPI_ERR_RMA_SYNC, MPI_Win_unlock_all(window));

  MPI_Win_lock_all(0, window);
  float reals[3] = {0};
  int ints[2] = {0};
  EXPECT_ERROR(MPI_ERR_TYPE,
               MPI_Compare_and_swap(&reals[0], &reals[1], &reals[2], MPI_FLOAT, 0, 0, window));
  EXPECT_ERROR(MPI_ERR_OP, MPI_Accumulate(ints, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_NO_OP, window));
  EXPECT_ERROR(MPI_ERR_OP,
               MPI_Fetch_and_op(&reals[0], &reals[1], MPI_FLOAT, 0, 0, MPI_BOR, window));
  EXPECT_ERROR(MPI_ERR_RMA_RANGE,
               MPI_Fetch_and_op(&ints[0], &ints[1], MPI_INT, 0, sizeof memory, MPI_SUM, window));
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

TEST(detached_memory, .errors_return = true) {
  int memory = 0;
  MPI_Win window;
  MPI_Win_create_dynamic(MPI_INFO_NULL, here.comm, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPI_Win_attach(window, &memory, sizeof memory);
  MPI_Win_detach(window, &memory);
  EXPECT_ERROR(MPI_ERR_RMA_ATTACH, MPI_Win_detach(window, &memory));
  EXPECT_ERROR(MPI_ERR_RMA_ATTACH, MPI_Win_attach(window, NULL, 1));
  MPI_Aint address;
  MPI_Get_address(&memory, &address);
  MPI_Sendrecv_replace(&address, 1, MPI_AINT, here.previous, 0, here.next, 0, here.comm,
                       MPI_STATUS_IGNORE);

  int value = 1;
  MPI_Request request;
  MPI_Win_lock(MPI_LOCK_SHARED, here.next, 0, window);
  MPI_Rget(&value, 1, MPI_INT, here.next, address, 1, MPI_INT, window, &request);
  EXPECT_ERROR(MPI_ERR_RMA_RANGE, MPI_Wait(&request, MPI_STATUS_IGNORE));
  MPI_Put(&value, 1, MPI_INT, here.next, address, 1, MPI_INT, window);
  EXPECT_ERROR(MPI_ERR_RMA_RANGE, MPI_Win_unlock(here.next, window));
  MPI_Win_free(&window);
  EXPECT_EQUAL(memory, 0);
}
