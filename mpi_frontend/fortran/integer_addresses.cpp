#include "mpi_frontend/fortran/integer_addresses.hpp"

#include <unordered_map>

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim::fortran {
namespace {

struct NarrowedAddresses : RankPart {
  std::unordered_map<MPI_Fint, MPI_Aint> by_lower_half;
};

}  // namespace

MPI_Fint narrowed_address(MPI_Aint address) {
  const auto lower_half = static_cast<MPI_Fint>(address);
  LockedRank(calling_rank())->part<NarrowedAddresses>().by_lower_half[lower_half] = address;
  return lower_half;
}

std::vector<MPI_Aint> widened_addresses(const MPI_Fint* displacements, int count) {
  const LockedRank rank(calling_rank());
  const auto& known = rank->part<NarrowedAddresses>().by_lower_half;
  std::vector<MPI_Aint> widened;
  for (int each = 0; each < count; ++each) {
    const auto found = known.find(displacements[each]);
    widened.push_back(found != known.end() ? found->second : displacements[each]);
  }
  return widened;
}

}  // namespace mpisim::fortran
