#pragma once

#include <optional>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/operations/kernels.hpp"

namespace mpisim {

/// An operation together with a type that it is defined on.
class Reduction {
 public:
  /// Nothing if a reducing call may not use this operation on this type. `type_handle` is what a
  /// user's function will be told. The type must outlive the reduction.
  static std::optional<Reduction> find(const Operation& operation, const Datatype& type,
                                       int type_handle);

  const Operation& operation() const { return operation_; }
  const Datatype& type() const { return *type_; }

  /// Sets `in_out[i] = in[i] op in_out[i]`: `in` stands for the lower ranks.
  void apply(const void* in, const void* in_out, Count count) const {
    if (TypedBuffer{in, count, type_}.is_folded()) return;
    if (TypedBuffer{in_out, count, type_}.is_folded()) return;
    if (kernel_ != nullptr) {
      kernel_(displace(in, 0), displace(in_out, 0), count);
    } else {
      call_user_function(in, in_out, count);
    }
  }

 private:
  Reduction(const Operation& operation, const Datatype& type, int type_handle, Kernel kernel)
      : operation_(operation), type_(&type), type_handle_(type_handle), kernel_(kernel) {}

  void call_user_function(const void* in, const void* in_out, Count count) const;

  Operation operation_;
  const Datatype* type_;
  int type_handle_;
  Kernel kernel_;
};

/// For MPI's own needs. The operation must be defined on the type.
Reduction predefined_reduction(int op, int datatype);

/// Whether MPI_Accumulate may use the operation on this type: a predefined operation, on data that
/// is all of one predefined type.
bool can_accumulate(const Operation& operation, const Datatype& type);

/// Combines packed data into `target`, which holds at least as much. Needs `can_accumulate`.
void accumulate(const Operation& operation, std::span<const std::byte> packed,
                const TypedBuffer& target);

}  // namespace mpisim
