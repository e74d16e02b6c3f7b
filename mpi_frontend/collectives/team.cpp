#include "mpi_frontend/collectives/team.hpp"

#include <fmt/core.h>

namespace mpisim::collectives {

void Team::copy(const TypedBuffer& from, const TypedBuffer& to) {
  if (from.size() > to.size()) {
    call_.defer_error(
        {.error_class = MPI_ERR_TRUNCATE,
         .message = fmt::format("this rank's own part has {} bytes, but its place holds only {}",
                                from.size(), to.size()),
         .cure = "Make sendcount and recvcount describe the same data: each is per rank, not a "
                 "total."});
  }
  if (from.size() == 0 || (from.address == to.address && from.type == to.type)) return;
  copy_data(from, to);
  charge(from.size());
}

}  // namespace mpisim::collectives
