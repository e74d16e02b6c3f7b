#include "mpi_frontend/collectives/team.hpp"

#include <fmt/core.h>

namespace mpisim::collectives {

void Team::copy(const TypedBuffer& from, const TypedBuffer& to) {
  if (from.size() > to.size()) {
    call_.defer_error(MPI_ERR_TRUNCATE,
                      fmt::format("this rank's own part has {} bytes, but its place holds only {}",
                                  from.size(), to.size()));
  }
  if (from.size() == 0 || (from.address == to.address && from.type == to.type)) return;
  copy_data(from, to);
  charge(from.size());
}

}  // namespace mpisim::collectives
