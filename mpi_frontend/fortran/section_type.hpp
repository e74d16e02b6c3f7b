#pragma once

#include "mpi_frontend/datatypes/datatype.hpp"
#include "mpi_frontend/fortran/array_section.hpp"

namespace mpisim::fortran {

/// A committed type for the data that `count` of `type` would be if `section` had no gaps. Throws
/// if that data does not lie within the section.
DatatypeRef type_in_section(const ArraySection& section, int count, const Datatype& type);

}  // namespace mpisim::fortran
