#pragma once

#include <array>
#include <iterator>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

// Tells in which form a type travels.

namespace taco::detail {

class Writer;

enum class Form {
  own_hook,
  free_hook,
  parts,
  function,
  method,
  optional,
  tuple,
  container,
  bytes,
  local_address,
  none,
};

template <template <class> class Use, class T, class = void>
inline constexpr bool allows = false;
template <template <class> class Use, class T>
inline constexpr bool allows<Use, T, std::void_t<Use<T>>> = true;

template <class T>
using Size = decltype(std::size(std::declval<T&>()));
/// An array or a container does; a pointer does not.
template <class T>
inline constexpr bool knows_its_size = allows<Size, T>;

template <class T>
using OwnHook = decltype(std::declval<T&>().serialize(std::declval<Writer&>()));
template <class T>
using FreeHook = decltype(serialize(std::declval<Writer&>(), std::declval<T&>()));
/// Our own classes are made from their parts, since those may lack default constructors.
template <class T>
using OwnParts = typename T::TravellingParts;
template <class T>
using TupleSize = decltype(std::tuple_size<T>::value);
template <class T>
using Allocator = typename T::allocator_type;
template <class T>
using Elements = decltype(std::declval<const T&>().begin(), std::declval<typename T::value_type>());
/// What std::span and std::string_view have in common, and no container has.
template <class T>
using ViewFromPointer =
    std::enable_if_t<std::is_trivially_copyable_v<T> && !allows<TupleSize, T> &&
                     std::is_constructible_v<T, decltype(std::declval<T&>().data()), std::size_t>>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Length>
inline constexpr bool is_std_array<std::array<T, Length>> = true;

template <class T>
constexpr Form form_of() {
  if constexpr (allows<OwnHook, T>) {
    return Form::own_hook;
  } else if constexpr (allows<FreeHook, T>) {
    return Form::free_hook;
  } else if constexpr (allows<OwnParts, T>) {
    return Form::parts;
  } else if constexpr (std::is_function_v<std::remove_pointer_t<T>>) {
    return Form::function;
  } else if constexpr (std::is_member_function_pointer_v<T>) {
    return Form::method;
  } else if constexpr (std::is_pointer_v<T> || allows<ViewFromPointer, T>) {
    return Form::local_address;
  } else if constexpr (is_optional<T>) {
    return Form::optional;
  } else if constexpr (is_std_array<T>) {
    return form_of<typename T::value_type>() == Form::bytes ? Form::bytes : Form::tuple;
  } else if constexpr (allows<TupleSize, T>) {
    return Form::tuple;
  } else if constexpr (allows<Allocator, T> && allows<Elements, T>) {
    return Form::container;
  } else {
    // Not is_trivially_copyable, on which GCC changes its mind for lambdas.
    const bool is_plain =
        std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;
    return is_plain ? Form::bytes : Form::none;
  }
}

/// A string, or a vector of plain values: all its elements can be copied at once.
template <class T>
using PlainBlock = std::enable_if_t<form_of<typename T::value_type>() == Form::bytes &&
                                        std::is_default_constructible_v<typename T::value_type>,
                                    decltype(std::declval<T&>().data())>;

template <class T>
constexpr Form checked_form_of() {
  constexpr Form form = form_of<T>();
  static_assert(form != Form::local_address,
                "TACO: a pointer or a view means nothing on another node. Pass the value itself, a "
                "std::string, a container, or a taco::ObjectPtr or taco::ArrayPtr");
  static_assert(
      form != Form::none,
      "TACO: this type cannot travel to another node. Make it trivially copyable, or give "
      "it `template <class Archive> void serialize(Archive& archive)`");
  static_assert(
      (form != Form::own_hook && form != Form::free_hook) || std::is_default_constructible_v<T>,
      "TACO: a type with a serialize hook needs a default constructor");
  return form;
}

}  // namespace taco::detail
