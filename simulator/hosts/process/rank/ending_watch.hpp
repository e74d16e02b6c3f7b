#pragma once

#include "mpi_frontend/world/transport.hpp"
#include "simulator/system/last_words.hpp"

namespace mpisim {

/// From now on, this process notes in `words` where it crashes, and writes out its streams. Call it
/// on the main thread, near the top of its stack.
void watch_for_crash(LastWords& words, RankId rank);

/// Whether it notes an exit too, as it must between MPI_Init and MPI_Finalize.
void watch_for_exit(bool wanted);

}  // namespace mpisim
