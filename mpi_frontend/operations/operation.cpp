#include "mpi_frontend/operations/operation.hpp"

#include <mpi_constants.h>

#include <array>

namespace mpisim {

const char* Operation::name() const {
  static constexpr const char* names[] = {
      "a user's operation", "MPI_MAX",    "MPI_MIN",    "MPI_SUM",     "MPI_PROD",
      "MPI_LAND",           "MPI_BAND",   "MPI_LOR",    "MPI_BOR",     "MPI_LXOR",
      "MPI_BXOR",           "MPI_MINLOC", "MPI_MAXLOC", "MPI_REPLACE", "MPI_NO_OP"};
  return names[static_cast<int>(kind)];
}

const Operation* find_predefined_operation(int handle) {
  static constexpr auto operations = [] {
    std::array<Operation, MPI_NO_OP - MPI_MAX + 1> all;
    for (int op = MPI_MAX; op <= MPI_NO_OP; ++op) {
      all[op - MPI_MAX] = {static_cast<OperationKind>(op - MPI_MAX + 1), op < MPI_REPLACE};
    }
    return all;
  }();
  return handle >= MPI_MAX && handle <= MPI_NO_OP ? &operations[handle - MPI_MAX] : nullptr;
}

}  // namespace mpisim
