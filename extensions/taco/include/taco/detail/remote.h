#pragma once

#include <tuple>

#include "taco/future.h"

namespace taco::detail {

/// Calls a plain function on any node.
template <auto Function>
struct Remote;

template <class Result, class... Formal, Result (*Function)(Formal...)>
struct Remote<Function> {
  static Future<Result> start(int node, const std::decay_t<Formal>&... arguments) {
    return Future<Result>::start(node, serve, arguments...);
  }
  static Result call(int node, const std::decay_t<Formal>&... arguments) {
    return start(node, arguments...).take();
  }

 private:
  static void serve(Caller caller, Reader& content) {
    auto arguments = content.read<std::tuple<std::decay_t<Formal>...>>();
    node().answer(caller, value_of([&] { return std::apply(Function, std::move(arguments)); }));
  }
};

}  // namespace taco::detail
