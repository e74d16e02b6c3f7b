#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "taco/detail/code_name.h"

namespace taco {

/// A method and its arguments. It can be applied to any number of objects, and can itself travel.
template <class Pointer, class... Formal>
class MethodCall {
  static_assert((... && (!std::is_lvalue_reference_v<Formal> ||
                         std::is_const_v<std::remove_reference_t<Formal>>)),
                "TACO: the method would change a copy of its argument. Take it by value or by "
                "const reference, and return the result");
  static_assert((... && std::is_copy_constructible_v<std::decay_t<Formal>>),
                "TACO: m2f copies the arguments, and one cannot be copied. For a group, let the "
                "method take a taco::GroupPtr");

  using Name = detail::MethodName<Pointer>;

 public:
  using TravellingParts = std::tuple<Name, std::decay_t<Formal>...>;

  explicit MethodCall(TravellingParts parts) : parts_(std::move(parts)) {}

  template <class Object>
  auto operator()(Object& object) const {
    const auto call = [&object](Name method, const std::decay_t<Formal>&... arguments) {
      return (object.*method.pointer())(Passed<Formal>(arguments)...);
    };
    return std::apply(call, parts_);
  }

  const TravellingParts& parts() const { return parts_; }

 private:
  /// The stored argument itself if the method only looks at it, and otherwise a copy.
  template <class Type>
  using Passed = std::conditional_t<std::is_lvalue_reference_v<Type>, Type, std::decay_t<Type>>;

  TravellingParts parts_;
};

namespace detail {

template <class Formal>
std::decay_t<Formal> converted(std::decay_t<Formal> argument) {
  return argument;
}

template <class... Formal, class Pointer, class... Actual>
MethodCall<Pointer, Formal...> bind(Pointer method, Actual&&... arguments) {
  static_assert(sizeof...(Formal) == sizeof...(Actual),
                "TACO: m2f needs one argument for each parameter of the method");
  using Call = MethodCall<Pointer, Formal...>;
  return Call(typename Call::TravellingParts(
      MethodName<Pointer>(method), converted<Formal>(std::forward<Actual>(arguments))...));
}

}  // namespace detail

/// "Method to functor". The arguments are converted to the method's types, and copied.
template <class Result, class Class, class... Formal, class... Actual>
auto m2f(Result (Class::*method)(Formal...), Actual&&... arguments) {
  return detail::bind<Formal...>(method, std::forward<Actual>(arguments)...);
}

template <class Result, class Class, class... Formal, class... Actual>
auto m2f(Result (Class::*method)(Formal...) const, Actual&&... arguments) {
  return detail::bind<Formal...>(method, std::forward<Actual>(arguments)...);
}

/// TACO's spelling for a method without a result, which `m2f` takes too.
template <class Pointer, class... Actual>
auto vm2f(Pointer method, Actual&&... arguments) {
  return taco::m2f(method, std::forward<Actual>(arguments)...);
}

}  // namespace taco
