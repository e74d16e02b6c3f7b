// Lets one test serve a collective's blocking and non-blocking form, which the cases take in turns.
#pragma once

#include <mpi.h>
#include <stdbool.h>

// EITHER(MPI_Bcast, MPI_Ibcast, arguments of the first) gives the code of the call or of its wait.
#define EITHER(blocking, nonblocking, ...)                                             \
  (is_nonblocking_case() ? wait_if_started(nonblocking(__VA_ARGS__, &started_request)) \
                         : blocking(__VA_ARGS__))

extern MPI_Request started_request;

bool is_nonblocking_case(void);
int wait_if_started(int code);
