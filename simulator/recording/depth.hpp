#pragma once

#include <cstdint>

namespace mpisim::recording {

/// How much of a run is recorded.
enum class Depth : std::uint8_t {
  off,
  profile,
  trace,  ///< With the MessageNotes too.
};

enum class Kind : std::uint8_t;  // Of an event: see events.hpp.

}  // namespace mpisim::recording
