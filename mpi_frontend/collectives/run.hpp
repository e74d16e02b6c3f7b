#pragma once

#include "mpi_frontend/collectives/between_groups.hpp"
#include "mpi_frontend/collectives/within_group.hpp"

namespace mpisim {

/// Makes a blocking call of the task that `start` gives for a Team.
template <class Start>
void run_within_group(Rank& rank, Communicator& comm, Start start) {
  CollectiveCall call(rank, comm);
  collectives::Team team(call);
  call.run(start(team));
}

/// The same on any communicator, so `start` must take TwoTeams as well.
template <class Start>
void run_collective(Rank& rank, Communicator& comm, Start start) {
  if (!comm.is_inter()) return run_within_group(rank, comm, start);
  CollectiveCall call(rank, comm);
  CollectiveCall local_call(call, comm.local_half());
  collectives::Team remote(call);
  collectives::Team local(local_call);
  const collectives::TwoTeams teams{remote, local};
  call.run(start(teams));
}

}  // namespace mpisim
