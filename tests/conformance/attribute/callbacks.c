#include "attribute/callbacks.h"

int log_copy(void* log, void* value, void* copy, int* keep) {
  ++((CallbackLog*)log)->copies;
  *(char**)copy = (char*)value + 1;
  *keep = true;
  return MPI_SUCCESS;
}

int log_deletion(void* log, void* value) {
  ++((CallbackLog*)log)->deletions;
  ((CallbackLog*)log)->last_deleted = value;
  return MPI_SUCCESS;
}
