#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "support/quantities.hpp"

namespace mpisim {

/// Fibers' stacks, each above a guard. They cost memory only where they are touched.
class Stacks {
 public:
  explicit Stacks(Bytes stack_size);
  Stacks(const Stacks&) = delete;
  ~Stacks();

  std::span<std::byte> allocate();

  Bytes stack_size() const { return stack_size_; }
  /// Whether a fault at `address` means that `stack` overflowed.
  static bool is_overflow(std::span<const std::byte> stack, const void* address);

 private:
  Bytes stack_size_;
  std::vector<std::span<std::byte>> blocks_;
  std::span<std::byte> unused_;
  std::size_t count_ = 0;
};

}  // namespace mpisim
