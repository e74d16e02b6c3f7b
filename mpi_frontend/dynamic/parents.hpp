#pragma once

namespace mpisim {

class Rank;

/// The last step of MPI_Init. In a world that was spawned, it ends the parents' MPI_Comm_spawn.
void connect_to_parents(Rank& rank);

}  // namespace mpisim
