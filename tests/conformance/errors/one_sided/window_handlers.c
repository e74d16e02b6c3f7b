// A window starts with fatal errors, whatever its communicator does.
#include "driver/suite.h"

static MPI_Win handled_window;
static int handled_window_code;

static void note_window_error(MPI_Win* window, int* code, ...) {
  handled_window = *window;
  handled_window_code = *code;
}

TEST(window_handlers, .errors_return = true) {
  MPI_Win window;
  MPI_Errhandler handler;
  MPI_Win_create(NULL, 0, 1, MPI_INFO_NULL, here.comm, &window);
  MPI_Win_get_errhandler(window, &handler);
  EXPECT(handler == MPI_ERRORS_ARE_FATAL);
  MPI_Errhandler_free(&handler);

  MPI_Win_create_errhandler(note_window_error, &handler);
  MPI_Win_set_errhandler(window, handler);
  MPI_Errhandler_free(&handler);
  MPI_Win_call_errhandler(window, MPI_ERR_OTHER);
  EXPECT(handled_window == window && handled_window_code == MPI_ERR_OTHER);
  MPI_Win_lock(MPI_LOCK_SHARED, here.size, 0, window);
  EXPECT_ERROR(MPI_ERR_RANK, handled_window_code);
  MPI_Win_free(&window);
}
