#pragma once

#include <vector>

#include "platforms/file/settings.hpp"

namespace mpisim {

/// A list in which each segment gives only what differs from the one before.
Field segments_field(std::vector<CostSegment>& segments);

/// Sets `cost`, a setting of one segment, in all of them.
Field every_segment_field(std::vector<CostSegment>& segments, const Setting& cost);

}  // namespace mpisim
