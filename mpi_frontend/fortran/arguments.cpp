#include "mpi_frontend/fortran/arguments.hpp"

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/rank/error_codes.hpp"

namespace mpisim::fortran {

void refuse_fortran_call(const char* name) {
  Rank& rank = calling_rank();
  const MpiError error{MPI_ERR_UNSUPPORTED_OPERATION, "mpisim does not implement this"};
  ErrorSite fatal;
  invoke_error_handler(rank, fatal, error.error_class, {name}, error);
}

}  // namespace mpisim::fortran
