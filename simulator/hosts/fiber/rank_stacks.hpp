#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "simulator/kernel/stacks.hpp"

namespace mpisim {

/// The stacks of a job's fibers. The ranks of a small job each have their own. Those of a large one
/// take turns on a common stack, and keep what they have on it aside while they wait: that is a few
/// hundred bytes, where a stack of their own costs a page, a page table and a guard.
class RankStacks {
 public:
  struct OfRank {
    std::span<std::byte> extent;
    std::vector<std::byte> kept_aside;  ///< The top of the common stack, while the rank waits.
  };

  /// If the program `makes_stacks`, as for coroutines, a rank may rightly be found on one of those.
  RankStacks(Bytes stack_size, std::size_t ranks, bool makes_stacks);

  Bytes stack_size() const { return stacks_.stack_size(); }

  /// Whether any rank has been given the common stack.
  bool has_common_users() const { return has_common_users_; }

  /// For one rank after the other, each once the one before has had its first turn.
  void assign(OfRank& rank);

  /// After a turn. Gives the bytes that the rank has on its stack, wherever they are kept.
  std::span<const std::byte> put_aside(OfRank& rank, std::byte* stack_pointer);
  void restore(const OfRank& rank) const;
  /// Where the bytes that a waiting rank knows by `address` are now.
  static std::byte* locate(OfRank& owner, std::byte* address);

  /// Whether a rank that waits with this stack pointer has left its stack.
  bool has_overrun(const OfRank& rank, const void* stack_pointer) const;
  /// Whether that is why it crashed at `address`.
  bool has_overrun(const OfRank& rank, const void* stack_pointer, const void* address) const;

 private:
  bool is_on_common_stack(const OfRank& rank) const { return rank.extent.data() == common_.data(); }

  Stacks stacks_;
  std::size_t most_own_stacks_;
  bool prefers_common_;
  bool makes_stacks_;
  bool has_common_users_ = false;
  std::span<std::byte> common_;
  Bytes latest_depth_ = unlimited_bytes;  ///< Of the rank that last waited.
};

}  // namespace mpisim
