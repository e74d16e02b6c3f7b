#pragma once

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/collectives/team.hpp"

// The collectives on an intercommunicator. A group's rank 0 leads it. `root` is MPI_ROOT at the
// root, MPI_PROC_NULL in the rest of its group, and the root's rank in the other group.

namespace mpisim::collectives {

/// A call's messages to the other group, and those within this rank's own.
struct TwoTeams {
  Team& remote;
  Team& local;
};

Task barrier(TwoTeams teams);
Task broadcast(TwoTeams teams, TypedBuffer data, int root);
Task gather(TwoTeams teams, TypedBuffer own, Parts all, int root);
Task scatter(TwoTeams teams, Parts all, TypedBuffer own, int root);
inline Task gatherv(TwoTeams teams, TypedBuffer own, Parts all, int root) {
  return gather(teams, own, all, root);
}
inline Task scatterv(TwoTeams teams, Parts all, TypedBuffer own, int root) {
  return scatter(teams, all, own, root);
}
Task allgather(TwoTeams teams, TypedBuffer own, Parts all);
Task alltoall(TwoTeams teams, Parts outgoing, Parts incoming);
Task reduce(TwoTeams teams, const Reduction& reduction, TypedBuffer input, TypedBuffer output,
            int root);
Task allreduce(TwoTeams teams, const Reduction& reduction, TypedBuffer input, TypedBuffer output);
/// `input` has a segment for each rank of this group.
Task reduce_scatter(TwoTeams teams, const Reduction& reduction, Segments input, TypedBuffer output);

}  // namespace mpisim::collectives
