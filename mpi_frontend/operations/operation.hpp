#pragma once

#include <cstdint>

namespace mpisim {

/// The predefined ones have the numbers that end their handles.
enum class OperationKind : std::uint8_t {
  user,
  max,
  min,
  sum,
  product,
  logical_and,
  bitwise_and,
  logical_or,
  bitwise_or,
  logical_xor,
  bitwise_xor,
  min_location,
  max_location,
  replace,
  no_op,
};

/// An MPI_Op. It is a plain value, so a call in progress does not mind MPI_Op_free.
struct Operation {
  using UserFunction = void(void* in, void* in_out, int* count, int* datatype);

  OperationKind kind = OperationKind::user;
  bool is_commutative = true;
  bool takes_large_count = false;  ///< The function's `count` then points to an MPI_Count.
  UserFunction* function = nullptr;

  bool is_predefined() const { return kind != OperationKind::user; }
  /// Whether the standard allows it in one-sided calls alone.
  bool only_accumulates() const { return kind >= OperationKind::replace; }
  /// Such as "MPI_SUM".
  const char* name() const;
};

/// Null unless `handle` is the MPI_Op of a predefined operation.
const Operation* find_predefined_operation(int handle);

}  // namespace mpisim
