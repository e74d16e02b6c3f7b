#include "simulator/kernel/simulated_world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mpisim {

int SimulatedWorld::program_number(RankId id) const {
  return std::upper_bound(program_ends.begin(), program_ends.end(), id) - program_ends.begin();
}

std::string SimulatedWorld::name_ranks(const std::vector<RankId>& ids) const {
  constexpr std::size_t longest_list = 120;
  std::string text = ids.size() == 1 ? "rank " : "ranks ";
  for (std::size_t begin = 0, end = 0; begin < ids.size(); begin = end) {
    if (text.size() > longest_list) {
      text += fmt::format(" and {} more", ids.size() - begin);
      break;
    }
    end = begin + 1;
    while (end < ids.size() && ids[end] == ids[end - 1] + 1) ++end;
    text += fmt::format("{}{}", begin == 0 ? "" : ", ", ids[begin] - first);
    if (end - begin > 1) text += fmt::format("-{}", ids[end - 1] - first);
  }
  return number == 0 ? text : fmt::format("{} of spawned world {}", text, number);
}

}  // namespace mpisim
