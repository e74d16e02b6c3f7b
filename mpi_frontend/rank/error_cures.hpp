#pragma once

namespace mpisim {

/// What a fatal error of one class is called, and what usually helps.
struct ErrorCure {
  int error_class;
  const char* kind;
  const char* cure;
};

const ErrorCure& cure_of_class(int error_class);

}  // namespace mpisim
