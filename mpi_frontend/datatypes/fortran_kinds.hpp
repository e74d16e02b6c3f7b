#pragma once

#include "mpi_frontend/datatypes/derived.hpp"

// The types of gfortran's kinds of numbers. Each function gives null if there is no such kind.

namespace mpisim {

/// For MPI_Type_create_f90_*, whose arguments the recipe holds: the decimal precision, except for
/// integers, and the decimal range. Either may be MPI_UNDEFINED.
DatatypeRef make_fortran_kind(Recipe recipe);

/// Such a type counts as predefined: it is committed, and cannot be freed.
bool is_fortran_kind(const Datatype& type);

/// For MPI_Type_match_size.
const Datatype* match_size(int type_class, int size);

}  // namespace mpisim
