#pragma once

#include "simulator/diagnosis/stalled_job.hpp"

namespace mpisim {

/// Remarks on messages that would match a pending receive but for their tag, their communicator,
/// their peer or their being a collective's, and adds the send of the first as a party. One that
/// concerns a suspect also decides the entry's cure. False if there is none.
bool add_near_misses(FindingEntry& entry, const StalledJob& job,
                     const std::vector<RankId>& suspects, const CodeLocator& locate);

}  // namespace mpisim
