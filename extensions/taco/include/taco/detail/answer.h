#pragma once

#include <optional>
#include <type_traits>

#include "taco/detail/failure.h"
#include "taco/detail/wire.h"

namespace taco::detail {

/// Stands for void where a value is needed.
struct Nothing {};

template <class Result>
using ValueOf = std::conditional_t<std::is_void_v<Result>, Nothing, std::decay_t<Result>>;

template <class Function>
auto value_of(const Function& function) -> ValueOf<decltype(function())> {
  if constexpr (std::is_void_v<decltype(function())>) {
    function();
    return {};
  } else {
    return function();
  }
}

/// How a call ended: one of the two is set.
template <class Value>
struct Answer {
  std::optional<Failure> failure;
  std::optional<Value> value;

  template <class Function>
  void take_from(const Function& function) {
    try {
      value.emplace(function());
    } catch (...) {
      failure = current_failure();
    }
  }

  void read(Reader& content) {
    failure = content.read<std::optional<Failure>>();
    if (!failure) take_from([&] { return content.read<Value>(); });
  }
};

}  // namespace taco::detail
