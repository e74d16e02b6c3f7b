#include "simulator/diagnosis/rank_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpisim {

std::string RankName::text() const { return RankSet::of(*this).text(); }

void RankSet::add(int rank) {
  if (!ranges.empty() && rank >= ranges.back().first && rank <= ranges.back().last + 1) {
    ranges.back().last = std::max(ranges.back().last, rank);
  } else {
    ranges.push_back({rank, rank});
  }
}

void RankSet::sort() {
  std::ranges::sort(ranges, {}, &Range::first);
  for (const Range& range : std::exchange(ranges, {})) {
    add(range.first);
    ranges.back().last = std::max(ranges.back().last, range.last);
  }
}

std::int64_t RankSet::size() const {
  std::int64_t count = 0;
  for (const Range& range : ranges) count += range.last - range.first + 1;
  return count;
}

std::string RankSet::text() const {
  constexpr std::size_t longest_list = 36;
  std::int64_t left = size();
  std::string text = left == 1 ? "rank" : "ranks";
  const char* separator = " ";
  for (const Range& range : ranges) {
    if (text.size() > longest_list && left > 1) break;
    text += std::exchange(separator, ", ") + std::to_string(range.first);
    if (range.last > range.first) text += fmt::format("-{}", range.last);
    left -= range.last - range.first + 1;
  }
  if (left > 0) text += fmt::format(" and {} more", left);
  return world == 0 ? text : fmt::format("{} of spawned world {}", text, world);
}

}  // namespace mpisim
