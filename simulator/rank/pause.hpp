#pragma once

#include <cstdint>

#include "simulator/kernel/polling.hpp"
#include "support/quantities.hpp"

namespace mpisim {

inline constexpr Time forever = Time::max();

/// How a rank with threads lets time pass until the next thing happens to one of them.
struct Pause {
  enum class Kind : std::uint8_t {
    work,
    sleep,
    poll,  ///< A turn of a loop that only polls.
    idle,  ///< Does not run out while the whole job has nothing else to do.
  };

  Kind kind = Kind::idle;
  Time span = forever;
  bool ends_at_mail = false;
  bool ends_at_stall = false;  ///< Before a deadlock is declared.
};

struct PauseEnd {
  Time passed{};  ///< Of the span. On a slow or noisy core, work takes longer than that.
  bool has_stalled = false;
  Prospect prospect = Prospect::event;
};

}  // namespace mpisim
