#pragma once

#include "mpi_frontend/world/world.hpp"
#include "support/folded_heap.hpp"

namespace mpisim {

class Rank;

/// The one global of the frontend: whom a call through the C interface is for. It is null until
/// that rank's first MPI call. A host that keeps many ranks in one process swaps it.
[[gnu::visibility("default")]] extern Rank* current_rank;

/// For a simulation, while `Transport::poll` fails: says what the current rank polls for.
[[gnu::visibility("default")]] void explain_current_poll(Stall& stall);

/// Called by MPI_Init, and defined by the library that the frontend is linked into.
World join_world();
/// Defined there too: the current rank's, or null unless it is simulated.
[[gnu::visibility("default")]] FoldedHeap* folded_heap();

}  // namespace mpisim
