#pragma once

#include "simulator/diagnosis/stalled_job.hpp"

namespace mpisim {

/// Says why nothing more can happen, in time that grows with the ranks and no faster.
FindingEntry diagnose_deadlock(const StalledJob& job, Time time, const CodeLocator& locate);

}  // namespace mpisim
