#pragma once

#include <sys/resource.h>

#include <algorithm>

#include "support/quantities.hpp"

namespace mpisim {

/// `ulimit -s`, as a process would get. Very large jobs get less, since stacks that lie far apart
/// each cost a page table.
inline Bytes fiber_stack_size(std::size_t ranks) {
  constexpr std::size_t most_ranks_with_full_stacks = 65536;
  constexpr Bytes small_stack = 256 << 10;
  constexpr Bytes unlimited_stack = 256 << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return std::min<Bytes>(limit.rlim_cur,
                         ranks <= most_ranks_with_full_stacks ? unlimited_stack : small_stack);
}

}  // namespace mpisim
