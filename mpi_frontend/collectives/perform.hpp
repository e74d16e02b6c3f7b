#pragma once

#include <functional>

#include "mpi_frontend/collectives/collective_request.hpp"
#include "mpi_frontend/collectives/run.hpp"

// One collective of the program's: blocking if `request` is null, and otherwise only started.
// `start(team, keep)` gives its task, and passes each argument through `keep` (see KeptArguments).

namespace mpisim {

template <class Start>
void perform_within_group(Rank& rank, Communicator& comm, MPI_Request* request, Start start) {
  if (request == nullptr) {
    return run_within_group(rank, comm, [&](auto& team) { return start(team, std::identity()); });
  }
  auto started = rank.make_request<CollectiveRequest>(rank, comm, comm);
  Task task = start(started->team(), started->keep());
  *request = CollectiveRequest::launch(std::move(started), std::move(task));
}

/// The same on any communicator, so `start` must take TwoTeams as well.
template <class Start>
void perform(Rank& rank, Communicator& comm, MPI_Request* request, Start start) {
  if (!comm.is_inter()) return perform_within_group(rank, comm, request, start);
  if (request == nullptr) {
    return run_collective(rank, comm, [&](auto& team) { return start(team, std::identity()); });
  }
  auto started = rank.make_request<CollectiveRequest>(rank, comm, comm);
  const collectives::TwoTeams teams = started->teams();
  Task task = start(teams, started->keep());
  *request = CollectiveRequest::launch(std::move(started), std::move(task));
}

}  // namespace mpisim
