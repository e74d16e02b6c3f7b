#include "simulator/kernel/fiber.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace mpisim {
namespace {

/// The stack belongs to the rank's host.
struct BorrowedStack {
  void deallocate(boost::context::stack_context& /*stack*/) {}
};

}  // namespace

void Fiber::prepare(std::span<std::byte> stack, std::function<void()> body) {
  boost::context::stack_context extent;
  extent.size = stack.size();
  extent.sp = stack.data() + stack.size();
  const boost::context::preallocated place(extent.sp, extent.size, extent);
  other_ = boost::context::fiber(std::allocator_arg, place, BorrowedStack(),
                                 [this, body = std::move(body)](boost::context::fiber&& scheduler) {
                                   other_ = std::move(scheduler);
                                   announce_arrival();
                                   body();
                                   announce_departure();
                                   return std::move(other_);
                                 });
#ifdef __SANITIZE_ADDRESS__
  other_stack_ = stack.data();
  other_stack_size_ = stack.size();
#endif
}

void Fiber::take_turns() {
  announce_departure();
  other_ = std::move(other_).resume();
  announce_arrival();
}

// AddressSanitizer must be told which stack is in use.
#ifdef __SANITIZE_ADDRESS__
void Fiber::announce_departure() {
  static void* unused_fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&unused_fake_stack, other_stack_, other_stack_size_);
}
void Fiber::announce_arrival() {
  __sanitizer_finish_switch_fiber(nullptr, &other_stack_, &other_stack_size_);
}
#else
inline void Fiber::announce_departure() {}
inline void Fiber::announce_arrival() {}
#endif

}  // namespace mpisim
