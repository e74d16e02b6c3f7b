#pragma once

#include <utility>

#include "mpi_frontend/collectives/team.hpp"

namespace mpisim::collectives {

/// The reduction over a range of ranks, which grows at either end and keeps rank order.
struct PartialResult {
  TypedBuffer value;
  TypedBuffer incoming;  ///< Room for a neighbouring range's result.

  /// The two buffers may change places, because an operation writes to its right operand.
  void absorb(Team& team, const Reduction& reduction, bool incoming_is_lower) {
    if (!incoming_is_lower && !reduction.operation().is_commutative) std::swap(value, incoming);
    team.combine(reduction, incoming, value);
  }
};

}  // namespace mpisim::collectives
