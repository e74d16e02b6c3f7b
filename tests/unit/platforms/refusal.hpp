#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "support/input_error.hpp"

/// Checks that `action` throws an InputError whose message holds each of `parts`.
inline void check_refused(const std::function<void()>& action,
                          std::initializer_list<std::string> parts) {
  std::string message = "(accepted)";
  try {
    action();
  } catch (const mpisim::InputError& error) {
    message = error.what();
  }
  for (const std::string& part : parts) {
    CHECK_MESSAGE(message.find(part) != std::string::npos, message, " lacks ", part);
  }
}
