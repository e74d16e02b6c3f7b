#pragma once

#include <mpi_constants.h>

// Fortran's attributes go through the C calls, which check the arguments but know only pointers.
// These functions follow a C call that succeeded.

namespace mpisim::fortran {

inline void* as_pointer(MPI_Aint value) { return reinterpret_cast<void*>(value); }

/// From now on C reads the attribute as the address of an integer of that size.
void keep_as_integer(int object, int keyval, MPI_Fint value);
void keep_as_integer(int object, int keyval, MPI_Aint value);

MPI_Aint attribute_as_integer(int object, int keyval);

}  // namespace mpisim::fortran
