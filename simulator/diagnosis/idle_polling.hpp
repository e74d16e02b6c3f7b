#pragma once

#include "simulator/diagnosis/stalled_job.hpp"

namespace mpisim {

/// The warning for a job whose ranks only poll or wait, while no message is under way. A loop may
/// poll at several places, so `polls` has some ranks more than once.
FindingEntry diagnose_idle_polling(StalledJob job, std::vector<StalledRank> polls, Time duration,
                                   const CodeLocator& locate);

}  // namespace mpisim
