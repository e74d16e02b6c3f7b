#include "mpi_frontend/collectives/rules.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace mpisim::collectives {
namespace {

unsigned needed_traits(const Rule& rule) {
  switch (rule.algorithm) {
    case Algorithm::scatter_then_doubling:
      return traits::power_of_two;
    case Algorithm::recursive_doubling:
      return rule.collective == Collective::allgather ? traits::power_of_two : 0;
    case Algorithm::recursive_halving:
    case Algorithm::reduce_scatter_then_gather:
      return traits::commutative;
    default:
      return 0;
  }
}

}  // namespace

RuleSet mpich_rules() {
  using enum Collective;
  using enum Algorithm;
  constexpr unsigned divisible = traits::predefined_operation | traits::enough_elements;
  // The switch points are the defaults of MPICH's control variables.
  static constexpr Rule rules[] = {
      {.collective = allreduce,
       .algorithm = reduce_scatter_then_gather,
       .min_size = 2049,
       .traits = divisible},
      {.collective = allreduce, .algorithm = recursive_doubling},

      {.collective = reduce,
       .algorithm = reduce_scatter_then_gather,
       .min_size = 2049,
       .traits = divisible},
      {.collective = reduce, .algorithm = binomial},

      {.collective = broadcast,
       .algorithm = scatter_then_doubling,
       .min_size = 12'288,
       .max_size = 524'287,
       .min_ranks = 8},
      {.collective = broadcast, .algorithm = scatter_then_ring, .min_size = 12'288, .min_ranks = 8},
      {.collective = broadcast, .algorithm = binomial},

      {.collective = gather, .algorithm = binomial},
      {.collective = scatter, .algorithm = binomial},

      {.collective = allgather, .algorithm = recursive_doubling, .max_size = 524'287},
      {.collective = allgather, .algorithm = bruck, .max_size = 81'919},
      {.collective = allgather, .algorithm = ring},

      {.collective = alltoall, .algorithm = bruck, .max_size = 256, .min_ranks = 8},
      {.collective = alltoall, .algorithm = scattered, .max_size = 32'768},
      {.collective = alltoall, .algorithm = pairwise},
      {.collective = alltoallv, .algorithm = scattered},

      {.collective = reduce_scatter, .algorithm = recursive_halving, .max_size = 524'287},
      {.collective = reduce_scatter, .algorithm = pairwise},
  };
  return rules;
}

Algorithm choose_algorithm(RuleSet rules, Situation situation) {
  if (std::has_single_bit<unsigned>(situation.ranks)) situation.traits |= traits::power_of_two;
  const auto chosen = std::find_if(rules.begin(), rules.end(), [&](const Rule& rule) {
    return rule.collective == situation.collective && situation.ranks >= rule.min_ranks &&
           situation.size >= rule.min_size && situation.size <= rule.max_size &&
           ((rule.traits | needed_traits(rule)) & ~situation.traits) == 0;
  });
  assert(chosen != rules.end());
  return chosen->algorithm;
}

}  // namespace mpisim::collectives
