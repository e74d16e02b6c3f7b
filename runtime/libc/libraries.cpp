// Our stand-ins have MPICH's sonames, so they answer to those. A program that opens MPI by a path,
// or by the name of a link such as libmpi.so, would get the real one.
#include <dlfcn.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "simulator/system/object_file.hpp"
#include "support/libc_function.hpp"

namespace {

bool is_mpi_library_file(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find(".so"));
  for (const char* known :
       {"libmpi", "libmpifort", "libmpicxx", "libmpich", "libmpichfort", "libmpichcxx"}) {
    if (stem == known) return true;
  }
  return false;
}

/// It must not allocate, since allocators call dlopen.
[[gnu::noinline]] const char* library_to_open(const char* wanted) {
  if (wanted == nullptr || !is_mpi_library_file(basename(wanted))) return wanted;
  char real_path[PATH_MAX];
  const bool exists = std::strchr(wanted, '/') != nullptr && realpath(wanted, real_path) != nullptr;
  // A program that looks for several kinds of MPI goes on to the next, and others show dlerror().
  if (mpisim::is_open_mpi_file(basename(exists ? real_path : wanted))) {
    return "/Open MPI's library, since mpisim has MPICH's binary interface";
  }
  return "libmpi.so.12";
}

}  // namespace

// dlopen searches the run path of its caller, whom it knows by the return address. So ours must
// leave by a jump, in unoptimised builds too.
#ifdef __clang__
#define MPISIM_ALLOW_JUMP
#define MPISIM_JUMP [[clang::musttail]]
#else
#define MPISIM_ALLOW_JUMP [[gnu::optimize("O2")]]
#define MPISIM_JUMP
#endif

extern "C" MPISIM_ALLOW_JUMP [[gnu::visibility("default")]] void* dlopen(const char* name,
                                                                         int flags) noexcept {
  static auto* const real = mpisim::next_function<decltype(dlopen)>("dlopen");
  MPISIM_JUMP return real(library_to_open(name), flags);
}
