#pragma once

#include <mpi_constants.h>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

class Rank;

/// A derived type gets a new handle, which the program has to free.
MPI_Datatype handle_for(Rank& rank, const DatatypeRef& type);

}  // namespace mpisim
