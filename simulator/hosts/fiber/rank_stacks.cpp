#include "simulator/hosts/fiber/rank_stacks.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "simulator/limits/host_limits.hpp"
#include "support/system_call.hpp"

namespace mpisim {
namespace {

/// Copying more than this at each turn costs more than a stack of the rank's own.
constexpr Bytes deepest_worth_copying = 4096;

bool lies_in(std::span<const std::byte> extent, const void* address) {
  return address >= extent.data() && address < extent.data() + extent.size();
}

/// Leaves most of the address space and half of the mappings to the program.
std::size_t affordable_stacks(Bytes slot_size) {
  const std::size_t by_space = std::bit_floor(address_space_limit().amount / 4 / slot_size);
  const std::size_t by_mappings = (mappings_limit().amount + 8) / 4;
  if (by_mappings >= Stacks::most_protected && Stacks::has_free_guards()) return by_space;
  return std::min(by_space, by_mappings);
}

/// Nothing below this has ever been put on the stack.
[[gnu::cold]] std::byte* lowest_touched_page(std::span<std::byte> stack) {
  const Bytes page = sysconf(_SC_PAGESIZE);
  std::vector<unsigned char> states((stack.size() + page - 1) / page);
  checked(mincore(stack.data(), stack.size(), states.data()), "measuring the common stack");
  const auto touched = std::ranges::find_if(states, [](unsigned char state) { return state & 1; });
  return stack.data() + std::min<Bytes>((touched - states.begin()) * page, stack.size());
}

}  // namespace

RankStacks::RankStacks(Bytes stack_size, std::size_t ranks, bool makes_stacks)
    : stacks_(stack_size),
      most_own_stacks_(affordable_stacks(stacks_.slot_size())),
      prefers_common_(ranks > Stacks::most_protected),
      makes_stacks_(makes_stacks),
      common_(stacks_.allocate()) {}

void RankStacks::assign(OfRank& rank) {
  // The ranks run one program, so the one before tells how deep this one will be.
  const bool wants_own = !prefers_common_ || latest_depth_ > deepest_worth_copying;
  rank.extent = wants_own && stacks_.count() < most_own_stacks_ ? stacks_.allocate() : common_;
  has_common_users_ |= is_on_common_stack(rank);
}

std::span<const std::byte> RankStacks::put_aside(OfRank& rank, std::byte* stack_pointer) {
  if (!lies_in(rank.extent, stack_pointer)) [[unlikely]] {
    // It waits on a stack that the program has made, and only the program knows where it left ours.
    if (!is_on_common_stack(rank)) return {};
    stack_pointer = lowest_touched_page(common_);
  }
  const std::span<const std::byte> in_use(stack_pointer, rank.extent.data() + rank.extent.size());
  latest_depth_ = in_use.size();
  if (!is_on_common_stack(rank)) return in_use;
  rank.kept_aside.assign(in_use.data(), in_use.data() + in_use.size());
  return rank.kept_aside;
}

void RankStacks::restore(const OfRank& rank) const {
  const Bytes size = rank.kept_aside.size();
  if (size > 0) std::memcpy(common_.last(size).data(), rank.kept_aside.data(), size);
}

std::byte* RankStacks::locate(OfRank& owner, std::byte* address) {
  const std::span<std::byte> in_use = owner.extent.last(owner.kept_aside.size());
  return lies_in(in_use, address) ? &owner.kept_aside[address - in_use.data()] : address;
}

bool RankStacks::has_overrun(const OfRank& rank, const void* stack_pointer) const {
  if (lies_in(rank.extent, stack_pointer)) return false;
  return (is_on_common_stack(rank) && !makes_stacks_) || stacks_.contains(stack_pointer);
}

bool RankStacks::has_overrun(const OfRank& rank, const void* stack_pointer,
                             const void* address) const {
  // A frame without probes may end anywhere below. A push faults before the pointer has moved.
  constexpr Bytes largest_frame = Bytes{1} << 40;
  const auto lies_below = [&](const void* place, Bytes reach) {
    const auto bottom = reinterpret_cast<std::uintptr_t>(rank.extent.data());
    return bottom - 1 - reinterpret_cast<std::uintptr_t>(place) < reach;
  };
  return (!makes_stacks_ && lies_below(stack_pointer, largest_frame)) ||
         lies_below(address, stack_size());
}

}  // namespace mpisim
