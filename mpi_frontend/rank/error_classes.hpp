#pragma once

namespace mpisim {

struct ErrorClass {
  int value;
  const char* name;
  const char* meaning;
};

/// Null unless the value is one of the standard's classes.
const ErrorClass* find_error_class(int value);

}  // namespace mpisim
