#pragma once

#include "simulator/hosts/fiber/fiber_host.hpp"

namespace mpisim {

/// The host, if the caller is one of its ranks; else null.
FiberHost* host_of_running_rank();

}  // namespace mpisim
