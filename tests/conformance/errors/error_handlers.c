// A handler is told the communicator and the code, is inherited, and outlives its handle.
#include "driver/suite.h"

static struct {
  int calls;
  MPI_Comm comm;
  int code;
} handled;

static void note_error(MPI_Comm* comm, int* code, ...) {
  ++handled.calls;
  handled.comm = *comm;
  handled.code = *code;
}

static void live_through_handler(int (*create)(MPI_Comm_errhandler_function*, MPI_Errhandler*),
                                 int (*set)(MPI_Comm, MPI_Errhandler),
                                 int (*get)(MPI_Comm, MPI_Errhandler*)) {
  MPI_Errhandler handler;
  MPI_Errhandler told;
  create(note_error, &handler);
  set(here.comm, handler);
  get(here.comm, &told);
  EXPECT(told == handler);
  MPI_Errhandler_free(&told);
  MPI_Errhandler_free(&handler);
  EXPECT(handler == MPI_ERRHANDLER_NULL);

  MPI_Comm child;
  MPI_Comm_dup(here.comm, &child);
  handled.calls = 0;
  MPI_Send(NULL, 0, MPI_INT, here.peers, 0, child);
  EXPECT(handled.calls == 1 && handled.comm == child);
  EXPECT_ERROR(MPI_ERR_RANK, handled.code);
  MPI_Comm_free(&child);

  MPI_Comm_call_errhandler(here.comm, MPI_ERR_OTHER);
  EXPECT(handled.calls == 2 && handled.comm == here.comm && handled.code == MPI_ERR_OTHER);

  set(here.comm, MPI_ERRORS_RETURN);
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Send(NULL, 0, MPI_INT, here.peers, 0, here.comm));
  EXPECT_EQUAL(handled.calls, 2);
}

TEST(error_handlers, .on = ANY) {
  live_through_handler(MPI_Comm_create_errhandler, MPI_Comm_set_errhandler,
                       MPI_Comm_get_errhandler);
  live_through_handler(MPI_Errhandler_create, MPI_Errhandler_set, MPI_Errhandler_get);
}
