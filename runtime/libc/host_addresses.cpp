// Every simulated node is this machine, so that ranks can reach each other's sockets by host name.
#include <netdb.h>

#include <string_view>

#include "runtime/attachment.hpp"
#include "runtime/libc/next.hpp"

namespace {

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// The names of nodes differ only in the number that ends them.
const char* real_host(const char* name) {
  const auto own = mpisim::simulated_host_name();
  if (!own || name == nullptr) return name;
  const std::string_view stem = without_number(name);
  return stem != name && stem == without_number(*own) ? "localhost" : name;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

hostent* gethostbyname(const char* name) {
  static auto* const real = mpisim::next_function<decltype(gethostbyname)>("gethostbyname");
  return real(real_host(name));
}

int getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** found) {
  static auto* const real = mpisim::next_function<decltype(getaddrinfo)>("getaddrinfo");
  return real(real_host(name), service, hints, found);
}

}  // extern "C"
#pragma GCC visibility pop
