#pragma once

#include <optional>

#include "mpi_frontend/native/host/medium.hpp"

namespace mpisim {

// What the environment asks of the native transport. A bad value throws InputError.

/// Nothing if the choice is ours.
std::optional<Medium> chosen_medium();
bool is_unbuffered();
bool is_disabled(Medium medium);
Bytes most_eager_bytes(Medium medium);

}  // namespace mpisim
