#include "mpi_frontend/collectives/within_group.hpp"

#include <bit>

#include "mpi_frontend/collectives/algorithms/algorithms.hpp"

namespace mpisim::collectives {
namespace {

Algorithm choose(const Team& team, Collective collective, Bytes size, unsigned traits = 0) {
  return choose_algorithm(team.rules(), {collective, team.size(), size, traits});
}

Algorithm choose(const Team& team, Collective collective, const Reduction& reduction,
                 const TypedBuffer& input) {
  unsigned found = 0;
  if (reduction.operation().is_commutative) found |= traits::commutative;
  if (reduction.operation().is_predefined()) found |= traits::predefined_operation;
  if (input.count >= std::bit_floor<unsigned>(team.size())) found |= traits::enough_elements;
  return choose(team, collective, input.size(), found);
}

}  // namespace

Task barrier(Team& team) { return dissemination_barrier(team); }

Task broadcast(Team& team, TypedBuffer data, int root) {
  switch (choose(team, Collective::broadcast, data.size())) {
    case Algorithm::scatter_then_doubling:
      return scattering_broadcast(team, data, root, Regather::by_doubling);
    case Algorithm::scatter_then_ring:
      return scattering_broadcast(team, data, root, Regather::by_ring);
    default:
      return binomial_broadcast(team, data, root);
  }
}

Task gather(Team& team, TypedBuffer own, Parts all, int root) {
  if (choose(team, Collective::gather, own.size()) == Algorithm::linear) {
    return linear_gather(team, own, all, root);
  }
  return binomial_gather(team, own, all, root);
}

Task gatherv(Team& team, TypedBuffer own, Parts all, int root) {
  return linear_gather(team, own, all, root);
}

Task scatter(Team& team, Parts all, TypedBuffer own, int root) {
  if (choose(team, Collective::scatter, own.size()) == Algorithm::linear) {
    return linear_scatter(team, all, own, root);
  }
  return binomial_scatter(team, all, own, root);
}

Task scatterv(Team& team, Parts all, TypedBuffer own, int root) {
  return linear_scatter(team, all, own, root);
}

Task allgather(Team& team, TypedBuffer own, Parts all) {
  switch (choose(team, Collective::allgather, all.total_size(team.size()))) {
    case Algorithm::recursive_doubling:
      return doubling_allgather(team, own, all);
    case Algorithm::bruck:
      return bruck_allgather(team, own, all);
    default:
      return ring_allgather(team, own, all);
  }
}

Task alltoall(Team& team, Parts outgoing, Parts incoming) {
  const Algorithm algorithm = incoming.are_alike()
                                  ? choose(team, Collective::alltoall, incoming.first.size())
                                  : choose(team, Collective::alltoallv, 0);
  if (algorithm == Algorithm::bruck && incoming.are_alike()) {
    return bruck_alltoall(team, outgoing, incoming);
  }
  if (algorithm == Algorithm::scattered) return scattered_alltoall(team, outgoing, incoming);
  return pairwise_alltoall(team, outgoing, incoming);
}

Task alltoall_in_place(Team& team, Parts parts) { return swapping_alltoall(team, parts); }

Task reduce(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output,
            int root) {
  if (choose(team, Collective::reduce, reduction, input) == Algorithm::reduce_scatter_then_gather) {
    return rabenseifner_reduce(team, reduction, input, output, root);
  }
  return binomial_reduce(team, reduction, input, output, root);
}

Task allreduce(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output) {
  const Algorithm algorithm = choose(team, Collective::allreduce, reduction, input);
  if (algorithm == Algorithm::reduce_scatter_then_gather) {
    return rabenseifner_allreduce(team, reduction, input, output);
  }
  return doubling_allreduce(team, reduction, input, output);
}

Task reduce_scatter(Team& team, const Reduction& reduction, Segments input, TypedBuffer output) {
  const Algorithm algorithm = choose(team, Collective::reduce_scatter, reduction, input.whole);
  if (algorithm == Algorithm::recursive_halving) {
    return halving_reduce_scatter(team, reduction, input, output);
  }
  return pairwise_reduce_scatter(team, reduction, input, output);
}

Task scan(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output) {
  return doubling_scan(team, reduction, input, output, Prefix::inclusive);
}

Task exscan(Team& team, const Reduction& reduction, TypedBuffer input, TypedBuffer output) {
  return doubling_scan(team, reduction, input, output, Prefix::exclusive);
}

}  // namespace mpisim::collectives
