#pragma once

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <functional>
#include <span>

namespace mpisim {

/// A flow of control with a stack of its own, which takes turns with the scheduler.
class Fiber {
 public:
  /// `body` runs from the first `resume` on.
  void prepare(std::span<std::byte> stack, std::function<void()> body);

  /// From the scheduler: returns when the fiber suspends or ends.
  void resume() { take_turns(); }
  /// From the fiber: returns when it is resumed.
  void suspend() { take_turns(); }

 private:
  void take_turns();
  void announce_departure();
  void announce_arrival();

  /// The side that is not running.
  boost::context::fiber other_;
#ifdef __SANITIZE_ADDRESS__
  const void* other_stack_ = nullptr;
  std::size_t other_stack_size_ = 0;
#endif
};

}  // namespace mpisim
