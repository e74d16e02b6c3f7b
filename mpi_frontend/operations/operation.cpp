#include "mpi_frontend/operations/operation.hpp"

#include <mpi.h>

namespace mpisim {

const char* Operation::name() const {
  static constexpr const char* names[] = {
      "a user's operation", "MPI_MAX",    "MPI_MIN",    "MPI_SUM",     "MPI_PROD",
      "MPI_LAND",           "MPI_BAND",   "MPI_LOR",    "MPI_BOR",     "MPI_LXOR",
      "MPI_BXOR",           "MPI_MINLOC", "MPI_MAXLOC", "MPI_REPLACE", "MPI_NO_OP"};
  return names[static_cast<int>(kind)];
}

std::optional<Operation> find_predefined_operation(int handle) {
  if (handle < MPI_MAX || handle > MPI_NO_OP) return std::nullopt;
  return Operation{static_cast<OperationKind>(handle - MPI_MAX + 1), handle < MPI_REPLACE};
}

}  // namespace mpisim
