#include "mpi_frontend/collectives/algorithms/algorithms.hpp"

namespace mpisim::collectives {

Task dissemination_barrier(Team& team) {
  const int ranks = team.size();
  for (int distance = 1; distance < ranks; distance *= 2) {
    co_await team.signal((team.rank() + distance) % ranks,
                         (team.rank() - distance + ranks) % ranks);
  }
}

}  // namespace mpisim::collectives
