#include "driver/case.h"

#include <stdio.h>
#include <stdlib.h>

Case here;

typedef struct Allocation {
  struct Allocation* earlier;
  max_align_t bytes[];
} Allocation;

static Allocation* latest_allocation;

void* scratch(size_t bytes) {
  Allocation* allocation = calloc(1, sizeof(Allocation) + bytes);
  if (!allocation) {
    perror("conformance");
    abort();
  }
  allocation->earlier = latest_allocation;
  latest_allocation = allocation;
  return allocation->bytes;
}

void release_scratch(void) {
  while (latest_allocation) {
    Allocation* earlier = latest_allocation->earlier;
    free(latest_allocation);
    latest_allocation = earlier;
  }
}

void await_next(void) {
  enum { HANDSHAKE_TAG = 32000 };
  MPI_Sendrecv(NULL, 0, MPI_BYTE, here.previous, HANDSHAKE_TAG, NULL, 0, MPI_BYTE, here.next,
               HANDSHAKE_TAG, here.comm, MPI_STATUS_IGNORE);
}
