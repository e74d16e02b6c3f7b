#pragma once

#include "mpi_frontend/one_sided/window.hpp"

namespace mpisim {

/// Keeps the standard's hints that have valid values, and ignores the rest. `info` may be null.
void take_hints(Window& window, const Info* info);

/// Whether the parts of a shared window need not be contiguous.
bool allows_gaps(const Window& window);

}  // namespace mpisim
