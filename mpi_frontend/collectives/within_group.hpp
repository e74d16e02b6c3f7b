#pragma once

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/collectives/team.hpp"

// The collectives within one group. Each asks the rules for an algorithm, and gives its task. What
// is passed by reference must outlive that task. A call is in place when its input is where its
// output goes. Arguments that matter at the root alone are not looked at elsewhere.

namespace mpisim::collectives {

Task barrier(Team& team);
Task broadcast(Team& team, TypedBuffer data, int root);

Task gather(Team& team, TypedBuffer own, Parts all, int root);
Task gatherv(Team& team, TypedBuffer own, Parts all, int root);
Task scatter(Team& team, Parts all, TypedBuffer own, int root);
Task scatterv(Team& team, Parts all, TypedBuffer own, int root);
Task allgather(Team& team, TypedBuffer own, Parts all);

Task alltoall(Team& team, Parts outgoing, Parts incoming);
Task alltoall_in_place(Team& team, Parts parts);

Task reduce(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output,
            int root);
Task allreduce(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output);
/// `input` has a segment for each rank.
Task reduce_scatter(Team& team, const Reduction& reduction, Segments input, TypedBuffer output);
Task scan(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output);
Task exscan(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output);

}  // namespace mpisim::collectives
