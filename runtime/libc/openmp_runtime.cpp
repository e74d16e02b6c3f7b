#include "runtime/libc/openmp_runtime.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace mpisim {
namespace {

/// In a loaded library, or in those that it needs. The runtime stays loaded from then on.
void* find_from_library(const char* path, const char* name) {
  void* library = *path != '\0' ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  Dl_info theirs{};
  Dl_info ours{};
  dladdr(function, &theirs);
  dladdr(reinterpret_cast<void*>(&find_from_library), &ours);
  return theirs.dli_fbase != ours.dli_fbase ? function : nullptr;
}

/// After a tail call, the caller seems to be a library that has nothing to do with OpenMP.
void* find_anywhere(const char* name) {
  std::vector<std::string> paths;
  const auto note = [](dl_phdr_info* library, size_t /*size*/, void* all) {
    static_cast<std::vector<std::string>*>(all)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(note, &paths);
  for (const std::string& path : paths) {
    if (void* function = find_from_library(path.c_str(), name)) return function;
  }
  std::fprintf(stderr, "mpisim: the program called %s, but has loaded no OpenMP runtime\n", name);
  std::abort();
}

}  // namespace

void* OpenmpFunction::find(const void* caller) {
  struct Found {
    const char* name;
    const void* caller;
    void* function;
  };
  static thread_local std::array<Found, 61> recent{};
  Found& entry =
      recent[(reinterpret_cast<std::uintptr_t>(caller) + reinterpret_cast<std::uintptr_t>(name_)) %
             recent.size()];
  if (entry.name == name_ && entry.caller == caller) return entry.function;

  if (void* function = dlsym(RTLD_NEXT, name_)) return global_ = function;
  Dl_info library{};
  void* function =
      dladdr(caller, &library) != 0 ? find_from_library(library.dli_fname, name_) : nullptr;
  entry = {name_, caller, function != nullptr ? function : find_anywhere(name_)};
  return entry.function;
}

}  // namespace mpisim
