#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "support/quantities.hpp"

namespace mpisim::collectives {

/// Those with a choice of algorithm. The comments say which size decides.
enum class Collective : std::uint8_t {
  broadcast,       ///< The buffer.
  gather,          ///< One rank's part.
  scatter,         ///< One rank's part.
  allgather,       ///< All parts together. Also MPI_Allgatherv.
  alltoall,        ///< One rank's part.
  alltoallv,       ///< None, as no size is known to all ranks. Also MPI_Alltoallw.
  reduce,          ///< The buffer.
  allreduce,       ///< The buffer.
  reduce_scatter,  ///< All parts together. Also MPI_Reduce_scatter_block.
};

enum class Algorithm : std::uint8_t {
  linear,
  binomial,
  ring,
  bruck,
  scattered,
  pairwise,
  recursive_doubling,
  recursive_halving,
  scatter_then_doubling,
  scatter_then_ring,
  reduce_scatter_then_gather,
};

/// What may be true of a call, as bits.
namespace traits {
inline constexpr unsigned power_of_two = 1;  ///< The number of ranks is one.
inline constexpr unsigned commutative = 2;
inline constexpr unsigned predefined_operation = 4;
/// There are as many elements as the largest power of two among the ranks.
inline constexpr unsigned enough_elements = 8;
}  // namespace traits

/// A call, as far as all its ranks see it alike.
struct Situation {
  Collective collective;
  int ranks = 1;
  Bytes size = 0;
  unsigned traits = 0;  ///< `power_of_two` need not be given.
};

struct Rule {
  Collective collective;
  Algorithm algorithm;
  Bytes min_size = 0;
  Bytes max_size = std::numeric_limits<Bytes>::max();
  int min_ranks = 1;
  unsigned traits = 0;
};

/// The first rule that fits decides. Each collective's last rule fits every call.
using RuleSet = std::span<const Rule>;

RuleSet mpich_rules();

/// Passes over a rule whose algorithm would give a wrong result in this situation.
Algorithm choose_algorithm(RuleSet rules, Situation situation);

}  // namespace mpisim::collectives
