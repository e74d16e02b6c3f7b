#pragma once

#include <vector>

#include "mpi_frontend/checks/buffer_checks.hpp"
#include "mpi_frontend/checks/call_hooks.hpp"

namespace mpisim::checks {

/// One rank's data in a collective call.
struct CollectiveBuffers {
  /// What goes to, or comes from, each peer: none if nothing does, one that holds for all peers, or
  /// one for each.
  std::vector<TypedBuffer> sent;
  std::vector<TypedBuffer> received;
  /// Only in a neighbourhood, whose parts are for these ranks.
  std::vector<int> destinations;
  std::vector<int> sources;
  BufferUse use;
  bool is_in_place = false;
};

/// Picks the arguments that matter at this rank. Throws MpiError if they are bad.
CollectiveBuffers buffers_of(Rank& rank, const Communicator& comm,
                             const CollectiveArguments& arguments);

}  // namespace mpisim::checks
