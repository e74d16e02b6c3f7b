#pragma once

#include <cstdint>

namespace mpisim {

/// Bits 26 to 29 of a handle, as in MPICH's predefined ones.
enum class HandleKind : std::uint8_t {
  communicator = 1,
  group = 2,
  datatype = 3,
  file = 4,
  error_handler = 5,
  operation = 6,
  info = 7,
  window = 8,
  keyval = 9,
  message = 10,
  request = 11,
};

inline constexpr int handle_kind_shift = 26;

constexpr HandleKind kind_of_handle(int handle) {
  return static_cast<HandleKind>((handle >> handle_kind_shift) & 0xf);
}

/// Whether it is one of a HandleTable's, and so neither predefined nor null.
constexpr bool is_made_handle(int handle) { return static_cast<unsigned>(handle) >> 30 == 3; }

/// Such as "communicator".
const char* noun_of(HandleKind kind);

/// Throws the error class of `expected`, and says what is wrong with the argument.
[[noreturn]] void reject_handle(HandleKind expected, int handle, const char* argument);

[[noreturn]] void reject_further_handles(HandleKind kind);

}  // namespace mpisim
