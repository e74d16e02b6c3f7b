// A rank's host is its simulated node.
#undef _FORTIFY_SOURCE
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "runtime/attachment.hpp"
#include "runtime/libc/next.hpp"

#pragma GCC visibility push(default)
extern "C" {

int gethostname(char* name, size_t size) noexcept {
  static auto* const real = mpisim::next_function<decltype(gethostname)>("gethostname");
  const auto node = mpisim::simulated_host_name();
  if (!node) return real(name, size);
  std::copy_n(node->c_str(), std::min(size, node->size() + 1), name);
  if (node->size() < size) return 0;
  errno = ENAMETOOLONG;
  return -1;
}

// What gethostname becomes under _FORTIFY_SOURCE.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __gethostname_chk(char* name, size_t size, size_t room) noexcept {
  return gethostname(name, std::min(size, room));
}

int uname(utsname* system) noexcept {
  static auto* const real = mpisim::next_function<decltype(uname)>("uname");
  const int status = real(system);
  if (const auto node = mpisim::simulated_host_name(); node && status == 0) {
    std::snprintf(system->nodename, sizeof system->nodename, "%s", node->c_str());
  }
  return status;
}

}  // extern "C"
#pragma GCC visibility pop
