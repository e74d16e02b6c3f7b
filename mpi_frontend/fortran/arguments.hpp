#pragma once

#include "mpi_frontend/fortran/common_blocks.hpp"

// From Fortran's plain arguments to C's. Integers, handles, statuses and gfortran's logicals are
// the same in both.

namespace mpisim::fortran {

inline void* c_buffer(void* buffer) {
  if (buffer == &special_buffers.bottom || buffer == &f08_bottom) return MPI_BOTTOM;
  return buffer == &special_buffers.in_place || buffer == &f08_in_place ? MPI_IN_PLACE : buffer;
}

/// Programs mix up the constants for one and for many, and C's are the same anyway.
inline MPI_Status* c_status(MPI_Status* status) {
  const void* address = status;
  const bool is_ignored = address == &special_buffers.status_ignore ||
                          address == &ignored_arrays.statuses_ignore ||
                          address == MPI_F08_STATUS_IGNORE || address == MPI_F08_STATUSES_IGNORE;
  return is_ignored ? MPI_STATUS_IGNORE : status;
}

inline int* c_weights(int* weights) {
  if (weights == &unweighted || weights == &f08_unweighted) return MPI_UNWEIGHTED;
  return weights == &weights_empty || weights == &f08_weights_empty ? MPI_WEIGHTS_EMPTY : weights;
}

inline int* c_error_codes(int* codes) {
  const bool is_ignored =
      codes == &ignored_arrays.error_codes_ignore || codes == &f08_error_codes_ignore;
  return is_ignored ? MPI_ERRCODES_IGNORE : codes;
}

/// In mpi_f08, IERROR is optional.
inline void give_error(int code, MPI_Fint* ierror) {
  if (ierror != nullptr) *ierror = code;
}

/// In MPICH's ABI a predefined key is odd in C, and one more in Fortran. Other keys are negative.
inline int c_keyval(int keyval) {
  return keyval > MPI_KEYVAL_INVALID && keyval % 2 == 0 ? keyval - 1 : keyval;
}

/// Both the count and the indices may be MPI_UNDEFINED.
inline void count_from_one(int* indices, int count) {
  for (int each = 0; each < count; ++each) {
    if (indices[each] != MPI_UNDEFINED) ++indices[each];
  }
}

/// Ends the job whatever the error handler: we do not know which argument would take the error.
void refuse_fortran_call(const char* name);

}  // namespace mpisim::fortran
