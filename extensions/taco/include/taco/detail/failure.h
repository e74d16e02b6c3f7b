#pragma once

#include <cxxabi.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <string>
#include <typeinfo>

#include "taco/error.h"

namespace taco::detail {

/// An exception on its way to another node. It keeps its text and its nearest standard type.
struct Failure {
  std::uint8_t kind = 0;
  std::string what;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, what);
  }
};

template <class... Kinds>
struct ExceptionKinds {
  static std::uint8_t number_of(const std::exception& error) {
    std::uint8_t number = 0;
    const bool is_known = ((++number, dynamic_cast<const Kinds*>(&error) != nullptr) || ...);
    return is_known ? number : 0;
  }

  [[noreturn]] static void raise(const Failure& failure) {
    std::uint8_t number = 0;
    (raise_if<Kinds>(++number == failure.kind, failure.what), ...);
    throw Error(failure.what);
  }

  template <class Kind>
  static void raise_if(bool is_meant, const std::string& what) {
    if (!is_meant) return;
    if constexpr (std::is_constructible_v<Kind, std::string>) {
      throw Kind(what);
    } else {
      throw Kind();
    }
  }
};

/// Each comes before its base.
using KeptExceptions =
    ExceptionKinds<Error, std::invalid_argument, std::domain_error, std::length_error,
                   std::out_of_range, std::logic_error, std::range_error, std::overflow_error,
                   std::underflow_error, std::runtime_error, std::bad_alloc>;

[[noreturn]] inline void raise(const Failure& failure) { KeptExceptions::raise(failure); }

inline std::string name_of_type(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : type.name();
}

/// For a catch block.
inline Failure current_failure() {
  try {
    throw;
  } catch (const std::exception& error) {
    return {KeptExceptions::number_of(error), error.what()};
  } catch (...) {
    return {0,
            "a method threw a value of type " + name_of_type(*abi::__cxa_current_exception_type())};
  }
}

}  // namespace taco::detail
