#include <climits>

#include "calls/datatypes.hpp"
#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

void calls::get_address(Rank&, const void* location, MPI_Aint& address) {
  address = reinterpret_cast<MPI_Aint>(location);
}

// Addresses are unsigned, and may wrap round.
MPI_Aint calls::aint_add(Rank&, MPI_Aint base, MPI_Aint disp) {
  return static_cast<MPI_Aint>(static_cast<std::uintptr_t>(base) + disp);
}

MPI_Aint calls::aint_diff(Rank&, MPI_Aint addr1, MPI_Aint addr2) {
  return static_cast<MPI_Aint>(static_cast<std::uintptr_t>(addr1) - addr2);
}

void calls::type_size(Rank&, const Datatype& datatype, int& size) {
  size = datatype.size() > INT_MAX ? MPI_UNDEFINED : static_cast<int>(datatype.size());
}

void calls::type_size_x(Rank&, const Datatype& datatype, MPI_Count& size) {
  size = static_cast<MPI_Count>(datatype.size());
}

void calls::type_get_extent(Rank&, const Datatype& datatype, MPI_Aint& lb, MPI_Aint& extent) {
  lb = datatype.lower_bound();
  extent = datatype.extent();
}

void calls::type_get_true_extent(Rank&, const Datatype& datatype, MPI_Aint& true_lb,
                                 MPI_Aint& true_extent) {
  true_lb = datatype.true_lower_bound();
  true_extent = datatype.true_extent();
}

void calls::type_get_extent_x(Rank& rank, const Datatype& datatype, MPI_Count& lb,
                              MPI_Count& extent) {
  type_get_extent(rank, datatype, lb, extent);
}

void calls::type_get_true_extent_x(Rank& rank, const Datatype& datatype, MPI_Count& true_lb,
                                   MPI_Count& true_extent) {
  type_get_true_extent(rank, datatype, true_lb, true_extent);
}

void calls::type_extent(Rank&, const Datatype& datatype, MPI_Aint& extent) {
  extent = datatype.extent();
}

void calls::type_lb(Rank&, const Datatype& datatype, MPI_Aint& displacement) {
  displacement = datatype.lower_bound();
}

void calls::type_ub(Rank&, const Datatype& datatype, MPI_Aint& displacement) {
  displacement = datatype.upper_bound();
}

}  // namespace mpisim
