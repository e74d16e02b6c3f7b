#include "mpi_frontend/topologies/process_topology.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calls/topologies.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/rank/lookups.hpp"

namespace mpisim {

void reject_topology(const char* noun) {
  throw MpiError{MPI_ERR_TOPOLOGY, fmt::format("comm has no {} topology", noun)};
}

MPI_Comm add_topology(Rank& rank, Communicator& parent, const Group& members,
                      ProcessTopology topology) {
  const ContextId context = agree_on_context(rank, parent);
  const int own_rank = members.rank_of(rank.id());
  if (own_rank == MPI_UNDEFINED) return MPI_COMM_NULL;
  const auto made = make_ref<Communicator>(context, members, own_rank);
  made->topology = std::make_shared<ProcessTopology>(std::move(topology));
  return add_communicator(rank, made, parent);
}

void store_values(std::span<const int> values, std::span<int> into) {
  std::copy_n(values.begin(), std::min(values.size(), into.size()), into.begin());
}

void calls::topo_test(Rank&, Communicator& comm, int& status) {
  status = comm.topology
               ? std::visit([](const auto& shape) { return shape.kind; }, comm.topology->shape)
               : MPI_UNDEFINED;
}

}  // namespace mpisim
