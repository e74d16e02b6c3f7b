#include "mpi_frontend/dynamic/parents.hpp"

#include "calls/dynamic.hpp"
#include "mpi_frontend/dynamic/ports.hpp"
#include "mpi_frontend/rank/lookups.hpp"
#include "mpi_frontend/rank/names.hpp"

namespace mpisim {
namespace {

struct Parents : RankPart {
  Ref<Communicator> comm;
};

}  // namespace

void connect_to_parents(Rank& rank) {
  const std::string port = rank.job().parent_port();
  if (port.empty()) return;
  // The binding of MPI_Init cannot do these, as there is no clock before it.
  rank.call_site.name = "MPI_Init";
  rank.clock().enter_call();
  if (rank.observer != nullptr) rank.observer->enter_call(rank.call_site);
  const MPI_Comm handle = make_connection(
      rank, rank.world, 0, [&] { return visit_server(rank, port, rank.world.group); });
  if (rank.observer != nullptr) rank.observer->leave_call();
  rank.clock().leave_call();
  set_object_name(rank, handle, "MPI_COMM_PARENT");
  rank.part<Parents>().comm = find_comm(rank, handle, "parent");
}

void calls::comm_get_parent(Rank& rank, MPI_Comm& parent) {
  parent = MPI_COMM_NULL;
  const auto* parents = rank.find_part<Parents>();
  if (parents == nullptr) return;
  // The program may have freed it, and its handle may since have gone to another.
  const Ref<Communicator>* current = rank.communicators.find(parents->comm->handle);
  if (current != nullptr && current->get() == parents->comm.get()) parent = parents->comm->handle;
}

}  // namespace mpisim
