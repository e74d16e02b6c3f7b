#pragma once

#include "support/libc_function.hpp"

namespace mpisim {

/// The first call takes the loader's lock, and so must come before there are threads.
inline auto* libc_syscall() {
  static auto* const function = libc_function<long(long, ...)>("syscall");
  return function;
}

/// A real system call, even inside a rank.
template <class... Arguments>
long host_syscall(long number, Arguments... arguments) {
  return libc_syscall()(number, arguments...);
}

}  // namespace mpisim
