#include "driver/either_form.h"

#include "driver/case.h"

MPI_Request started_request;

// Each form meets every type, count and communicator, and a root on either side.
bool is_nonblocking_case(void) { return here.variant / 2 % 2 == 0; }

int wait_if_started(int code) {
  return code == MPI_SUCCESS ? MPI_Wait(&started_request, MPI_STATUS_IGNORE) : code;
}
