#pragma once

#include "mpi_frontend/operations/reduction.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

const Operation& find_op(Rank& rank, MPI_Op handle, const char* argument);
MPI_Op add_operation(Rank& rank, const Operation& operation);

/// Throws unless the type is committed, and a reducing call may use the operation on it.
Reduction checked_reduction(Rank& rank, const Operation& operation, MPI_Datatype datatype);

}  // namespace mpisim
