#pragma once

#include <algorithm>
#include <atomic>

#include "support/libc_function.hpp"

namespace mpisim {

/// A string literal as the argument of a template.
template <std::size_t size>
struct FunctionName {
  constexpr FunctionName(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size]{};
};

/// Calls what the program would have called as `name`, had this library not been preloaded.
///
/// It is looked up as this library loads, or at a call before that. A lookup at the first call
/// would need the loader's lock, which a thread holds while `dlopen` runs a constructor, and that
/// constructor may be waiting for the caller.
template <class Function, FunctionName name>
class Next {
 public:
  template <class... Arguments>
  auto operator()(Arguments... arguments) const {
    Function* function = function_.load(std::memory_order_relaxed);
    if (function == nullptr) function_ = function = next_function<Function>(name.text);
    return function(arguments...);
  }

 private:
  static inline std::atomic<Function*> function_ = next_function<Function>(name.text);
};

}  // namespace mpisim
