#pragma once

#include "platforms/platform.hpp"

namespace mpisim {

inline const CostSegment& segment_for(const MessageCosts& costs, Bytes bytes) {
  auto segment = costs.segments.begin();
  while (segment + 1 != costs.segments.end() && segment[1].from <= bytes) ++segment;
  return *segment;
}

}  // namespace mpisim
