#pragma once

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <atomic>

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

/// The same for a static variable that needs no guard, since waiting for one may call the function.
template <class Function, Function* (*find)(const char*) = next_function<Function>>
class Next {
 public:
  constexpr explicit Next(const char* name) : name_(name) {}

  template <class... Arguments>
  auto operator()(Arguments... arguments) {
    Function* function = function_.load(std::memory_order_relaxed);
    if (function == nullptr) function_ = function = find(name_);
    return function(arguments...);
  }

 private:
  const char* name_;
  std::atomic<Function*> function_ = nullptr;
};

}  // namespace mpisim
