#pragma once

#include <stdexcept>

namespace taco {

/// A misuse of TACO, or another node's exception that has no standard type.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace taco
