#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "mpi_frontend/objects/handle.hpp"

namespace mpisim {

/// The objects of one kind that the program has made. `Value` is an owning pointer of some sort.
///
/// From the top, a handle has two set bits, which no predefined one has, the kind, a generation and
/// a slot. The generation changes when a slot is reused, which exposes most stale handles.
template <class Value, HandleKind Kind>
class HandleTable {
 public:
  int add(Value value) {
    if (first_free_ == slots_.size()) grow();
    Slot& slot = slots_[first_free_];
    first_free_ = std::exchange(slot.next_free, in_use);
    slot.value = std::move(value);
    return static_cast<int>(slot.handle);
  }

  /// Null unless the handle is in use. The result is valid until the next `add`.
  Value* find(int handle) {
    const std::uint32_t index = handle & slot_mask;
    if (index >= slots_.size()) return nullptr;
    Slot& slot = slots_[index];
    const bool matches = slot.handle == static_cast<std::uint32_t>(handle);
    return matches && slot.next_free == in_use ? &slot.value : nullptr;
  }

  /// As `find`, but a bad handle is the program's error, in the argument of this name.
  Value& get(int handle, const char* argument) {
    Value* value = find(handle);
    if (value == nullptr) reject_handle(Kind, handle, argument);
    return *value;
  }

  /// The handle must be in use.
  Value remove(int handle) {
    const std::uint32_t index = handle & slot_mask;
    Slot& slot = slots_[index];
    const std::uint32_t generation = (slot.handle + slot_mask + 1) & generation_mask;
    slot.handle = prefix | generation | index;
    slot.next_free = std::exchange(first_free_, index);
    return std::exchange(slot.value, Value());
  }

  /// Calls `visit(handle, value)` for each handle in use.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Slot& slot : slots_) {
      if (slot.next_free == in_use) visit(static_cast<int>(slot.handle), slot.value);
    }
  }

 private:
  static constexpr std::uint32_t prefix = 0xc0000000U | static_cast<std::uint32_t>(Kind)
                                                            << handle_kind_shift;
  static constexpr std::uint32_t slot_mask = (1U << 22) - 1;
  static constexpr std::uint32_t generation_mask = (1U << handle_kind_shift) - 1 - slot_mask;
  static constexpr std::uint32_t in_use = ~0U;

  struct Slot {
    Value value;
    std::uint32_t handle;
    std::uint32_t next_free;
  };

  [[gnu::noinline]] void grow() {
    if (first_free_ > slot_mask) reject_further_handles(Kind);
    slots_.push_back({Value(), prefix | first_free_, first_free_ + 1});
  }

  std::vector<Slot> slots_;
  std::uint32_t first_free_ = 0;  ///< The free list ends at the first slot not yet made.
};

}  // namespace mpisim
