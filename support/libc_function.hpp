#pragma once

#include <dlfcn.h>
#include <gnu/lib-names.h>

namespace mpisim {

/// libc's own `name`, past our interposed one.
template <class Function>
Function* libc_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), name));
}

/// What the program would have called as `name`, had the calling library not been preloaded.
template <class Function>
Function* next_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace mpisim
