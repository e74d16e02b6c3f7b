#pragma once

#include "mpi_frontend/io/representations.hpp"

namespace mpisim {

/// The bytes that a type takes in a file. Distances that its constructors counted in elements scale
/// with the elements, those given in bytes stay, and nothing is padded. Without a representation it
/// is the type itself.
DatatypeRef stored_type(const Datatype& type, const DataRepresentation* representation);

}  // namespace mpisim
