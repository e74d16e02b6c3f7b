#include "mpi_frontend/messaging/transfer.hpp"

#include <fmt/core.h>

#include "mpi_frontend/rank/names.hpp"

namespace mpisim {

std::string Endpoint::describe(Rank& rank) const {
  const std::string who = peer == MPI_ANY_SOURCE ? "any rank" : fmt::format("rank {}", peer);
  const std::string where = describe_communicator(rank, comm);
  // The tag of a collective is not the program's.
  if (channel == Channel::collective || channel == Channel::construction)
    return fmt::format("{} on {}", who, where);
  const std::string which = tag == MPI_ANY_TAG ? "any tag" : fmt::format("tag {}", tag);
  return fmt::format("{}, {}, on {}", who, which, where);
}

}  // namespace mpisim
