#pragma once

#include <sched.h>

#include "support/libc_function.hpp"

namespace mpisim {

/// Those of this machine on which we may run, even if a simulated rank asks.
inline int usable_cores() {
  auto* const read_cores = libc_function<decltype(sched_getaffinity)>("sched_getaffinity");
  cpu_set_t cores;
  return read_cores(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace mpisim
