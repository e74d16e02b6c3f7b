#include "simulator/kernel/stacks.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "support/system_call.hpp"

namespace mpisim {
namespace {

// mprotect takes two mappings a stack, of the 65,530 that Linux allows by default.
constexpr std::size_t most_protected_stacks = 16384;
// Later stacks get a narrow guard, as a wide one would cost page tables, above unused space.
constexpr Bytes narrow_guard = 64 << 10;
// MADV_GUARD_INSTALL, from Linux 6.13 on. Unlike mprotect, it uses up no mapping.
constexpr int advice_guard_install = 102;
constexpr Bytes stack_page = 4096;

}  // namespace

Stacks::Stacks(Bytes stack_size)
    : stack_size_((stack_size + stack_page - 1) / stack_page * stack_page) {}

Stacks::~Stacks() {
  for (const std::span<std::byte> block : blocks_) munmap(block.data(), block.size());
}

std::span<std::byte> Stacks::allocate() {
  // Code without stack probes steps over a guard that is smaller than its frame.
  const Bytes guard_size = std::max(stack_size_, narrow_guard);
  const Bytes slot_size = guard_size + stack_size_;
  if (unused_.empty()) {
    const Bytes size = slot_size * std::clamp<std::size_t>(count_, 1, 4096);
    void* block = checked(mmap(nullptr, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0),
                          "reserving the ranks' stacks (see `ulimit -s` and `ulimit -v`)");
    madvise(block, size, MADV_NOHUGEPAGE);
    unused_ = blocks_.emplace_back(static_cast<std::byte*>(block), size);
  }
  const std::span<std::byte> slot = unused_.first(slot_size);
  unused_ = unused_.subspan(slot_size);
  if (count_ < most_protected_stacks ||
      madvise(&slot[guard_size - narrow_guard], narrow_guard, advice_guard_install) != 0) {
    checked(mprotect(slot.data(), guard_size, PROT_NONE),
            "guarding the ranks' stacks (raise vm.max_map_count to over twice the ranks)");
  }
  // Stacks that all began at the same offset in a page would crowd into the same cache sets.
  const Bytes stagger = count_++ % 8 * 256;
  return slot.subspan(guard_size, stack_size_ - stagger);
}

bool Stacks::is_overflow(std::span<const std::byte> stack, const void* address) {
  const auto* place = static_cast<const std::byte*>(address);
  return place < stack.data() && place >= stack.data() - std::max(stack.size(), narrow_guard);
}

}  // namespace mpisim
