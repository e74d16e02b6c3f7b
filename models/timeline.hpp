#pragma once

#include <cstdint>

#include "support/quantities.hpp"

namespace mpisim {

/// Something that happens at a simulated time. A scheduled event cannot be withdrawn: an owner that
/// changes its mind ignores the call.
class Event {
 public:
  virtual void happen(Time now) = 0;

 protected:
  ~Event() = default;
};

/// Decides between events of the same time: the lower goes first.
using Precedence = std::uint64_t;

class Timeline {
 public:
  virtual void schedule(Time time, Precedence precedence, Event& event) = 0;

 protected:
  ~Timeline() = default;
};

}  // namespace mpisim
