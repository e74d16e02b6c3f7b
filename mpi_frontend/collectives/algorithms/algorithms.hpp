#pragma once

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/collectives/team.hpp"

// The algorithms follow R. Thakur, R. Rabenseifner and W. Gropp, "Optimization of Collective
// Communication Operations in MPICH" (2005). Their arguments are those of within_group.hpp.

namespace mpisim::collectives {

Task dissemination_barrier(Team& team);

enum class Regather { by_doubling, by_ring };
Task binomial_broadcast(Team& team, TypedBuffer data, int root);
Task scattering_broadcast(Team& team, TypedBuffer data, int root, Regather regather);

Task binomial_gather(Team& team, TypedBuffer own, Parts all, int root);
Task linear_gather(Team& team, TypedBuffer own, Parts all, int root);

Task binomial_scatter(Team& team, Parts all, TypedBuffer own, int root);
Task linear_scatter(Team& team, Parts all, TypedBuffer own, int root);

Task doubling_allgather(Team& team, TypedBuffer own, Parts all);
Task bruck_allgather(Team& team, TypedBuffer own, Parts all);
Task ring_allgather(Team& team, TypedBuffer own, Parts all);

Task bruck_alltoall(Team& team, Parts outgoing, Parts incoming);
Task scattered_alltoall(Team& team, Parts outgoing, Parts incoming);
Task pairwise_alltoall(Team& team, Parts outgoing, Parts incoming);
Task swapping_alltoall(Team& team, Parts parts);

Task binomial_reduce(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output,
                     int root);
Task rabenseifner_reduce(Team& team, const Reduction& reduction, TypedBuffer input,
                         TypedBuffer output, int root);

Task doubling_allreduce(Team& team, const Reduction& reduction, TypedBuffer input,
                        TypedBuffer output);
Task rabenseifner_allreduce(Team& team, const Reduction& reduction, TypedBuffer input,
                            TypedBuffer output);

Task halving_reduce_scatter(Team& team, const Reduction& reduction, Segments input,
                            TypedBuffer output);
Task pairwise_reduce_scatter(Team& team, const Reduction& reduction, Segments input,
                             TypedBuffer output);

enum class Prefix { inclusive, exclusive };
Task doubling_scan(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output,
                   Prefix prefix);

}  // namespace mpisim::collectives
