#include "simulator/kernel/simulated_world.hpp"

#include <algorithm>

namespace mpisim {

int SimulatedWorld::program_number(RankId id) const {
  return std::upper_bound(program_ends.begin(), program_ends.end(), id) - program_ends.begin();
}

}  // namespace mpisim
