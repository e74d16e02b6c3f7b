#pragma once

#include "support/libc_function.hpp"

namespace mpisim {

/// A real system call, even inside a rank.
inline constinit Next<long(long, ...), libc_function> host_syscall("syscall");

}  // namespace mpisim
