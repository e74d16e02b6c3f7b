#include "mpi_frontend/rank/lookups.hpp"
#include "mpi_frontend/rank/observation.hpp"

#include <fmt/core.h>

namespace mpisim {
namespace {

struct GroupHandles : RankPart {
  HandleTable<std::unique_ptr<Group>, HandleKind::group> table;
  Group empty;
};

}  // namespace

Communicator& find_intracomm(Rank& rank, MPI_Comm handle, const char* argument) {
  Communicator& comm = find_comm(rank, handle, argument);
  if (!comm.is_inter()) return comm;
  throw MpiError{MPI_ERR_COMM, fmt::format("{} must not be an intercommunicator", argument)};
}

Communicator& find_intercomm(Rank& rank, MPI_Comm handle, const char* argument) {
  Communicator& comm = find_comm(rank, handle, argument);
  if (comm.is_inter()) return comm;
  throw MpiError{MPI_ERR_COMM, fmt::format("{} is not an intercommunicator", argument)};
}

ErrorSite& error_site_of_comm(Rank& rank, MPI_Comm handle) {
  if (handle == MPI_COMM_SELF && rank.phase != Rank::Phase::before_init) return rank.self();
  const Ref<Communicator>* comm = rank.communicators.find(handle);
  return comm != nullptr ? **comm : rank.world;
}

MPI_Comm add_communicator(Rank& rank, const Ref<Communicator>& made, const Communicator& parent) {
  made->error_handler = parent.error_handler;
  made->handle = rank.communicators.add(made);
  observe_communicator(rank, *made);
  return made->handle;
}

const Group& find_group(Rank& rank, MPI_Group handle, const char* argument) {
  auto& groups = rank.part<GroupHandles>();
  return handle == MPI_GROUP_EMPTY ? groups.empty : *groups.table.get(handle, argument);
}

MPI_Group add_group(Rank& rank, const Group& group) {
  if (group.size() == 0) return MPI_GROUP_EMPTY;
  return rank.part<GroupHandles>().table.add(std::make_unique<Group>(group));
}

void remove_group(Rank& rank, MPI_Group handle, const char* argument) {
  find_group(rank, handle, argument);
  // Constructors return the empty group like any other, so programs free it like any other.
  if (handle != MPI_GROUP_EMPTY) rank.part<GroupHandles>().table.remove(handle);
}

}  // namespace mpisim
