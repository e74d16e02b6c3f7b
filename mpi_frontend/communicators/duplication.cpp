// Copies of communicators, and their hints. mpisim acts on no hint, and so keeps none.

#include "calls/communicators.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/collectives/collective_request.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/rank/lookups.hpp"
#include "mpi_frontend/rank/observation.hpp"

namespace mpisim {
namespace {

void add_duplicate(Rank& rank, Communicator& comm, const Ref<Communicator>& copy,
                   MPI_Comm& newcomm) {
  copy->topology = comm.topology;
  const MPI_Comm handle = add_communicator(rank, copy, comm);
  newcomm = MPI_COMM_NULL;
  try {
    copy_attributes(rank, comm.handle, handle);
  } catch (...) {
    rank.communicators.remove(handle);
    throw;
  }
  newcomm = handle;
}

/// The other ranks need this one even if its own copy has failed.
Task finish_duplicate(Rank& rank, collectives::TwoTeams teams, Ref<Communicator> copy,
                      std::exception_ptr failure) {
  co_await settle_context(teams, *copy);
  observe_communicator(rank, *copy);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void calls::comm_dup(Rank& rank, Communicator& comm, MPI_Comm& newcomm) {
  add_duplicate(rank, comm, private_copy_of(rank, comm), newcomm);
}

void calls::comm_dup_with_info(Rank& rank, Communicator& comm, Info*, MPI_Comm& newcomm) {
  comm_dup(rank, comm, newcomm);
}

/// The copy has its handle and attributes at once, and lacks only the common context.
void calls::comm_idup(Rank& rank, Communicator& comm, MPI_Comm& newcomm, MPI_Request& request) {
  auto started = rank.make_request<CollectiveRequest>(rank, comm, comm);
  const auto copy =
      make_ref<Communicator>(rank.new_context(), comm.group, comm.rank, comm.remote_group);
  std::exception_ptr failure;
  try {
    add_duplicate(rank, comm, copy, newcomm);
  } catch (const MpiError&) {
    failure = std::current_exception();
  }
  Task task = finish_duplicate(rank, started->teams(), copy, failure);
  request = CollectiveRequest::launch(std::move(started), std::move(task));
}

void calls::comm_set_info(Rank&, Communicator&, Info*) {}

void calls::comm_get_info(Rank& rank, Communicator&, MPI_Info& info_used) {
  info_used = add_info(rank, {});
}

}  // namespace mpisim
