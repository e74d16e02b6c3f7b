#include "mpi_frontend/operations/reduction.hpp"

#include <climits>
#include <vector>

#include "mpi_frontend/datatypes/fortran_kinds.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim {
namespace {

/// The predefined type that `type` is another name for, or null.
const Datatype* as_predefined(const Datatype* type) {
  while (recipe_of(*type).combiner == Combiner::dup) type = recipe_of(*type).types[0].get();
  return type->is_predefined() || is_fortran_kind(*type) ? type->element_type() : nullptr;
}

/// Packing changes the form of these pairs, so both sides are brought into arrays.
void accumulate_padded_pairs(Kernel kernel, std::span<const std::byte> packed,
                             const TypedBuffer& target) {
  const Datatype& pair = *target.type->element_type();
  const Count count = packed.size() / pair.size();
  std::vector<std::byte> in(count * pair.extent());
  std::vector<std::byte> in_out(in.size());
  TypedBuffer{in.data(), count, &pair}.unpack(packed);
  copy_data(target, {in_out.data(), count, &pair});
  kernel(in.data(), in_out.data(), count);
  copy_data({in_out.data(), count, &pair}, target);
}

}  // namespace

std::optional<Reduction> Reduction::find(const Operation& operation, const Datatype& type,
                                         int type_handle) {
  if (!operation.is_predefined()) return Reduction(operation, type, type_handle, nullptr);
  const Datatype* element = type.is_predefined() ? &type : as_predefined(&type);
  const Kernel kernel = element != nullptr ? find_kernel(operation.kind, *element) : nullptr;
  if (kernel == nullptr) return std::nullopt;
  return Reduction(operation, type, type_handle, kernel);
}

void Reduction::call_user_function(const void* in, const void* in_out, Count count) const {
  for (Count done = 0; done < count; done += INT_MAX) {
    int length = static_cast<int>(std::min<Count>(count - done, INT_MAX));
    int handle = type_handle_;
    const Displacement offset = done * type_->extent();
    MPI_Count large_length = length;
    call_program(operation_.function, displace(in, offset), displace(in_out, offset),
                 operation_.takes_large_count ? reinterpret_cast<int*>(&large_length) : &length,
                 &handle);
  }
}

Reduction predefined_reduction(int op, int datatype) {
  const Datatype& type = *find_predefined_type(datatype);
  return Reduction::find(*find_predefined_operation(op), type, datatype).value();
}

bool can_accumulate(const Operation& operation, const Datatype& type) {
  if (!operation.is_predefined()) return false;
  if (operation.only_accumulates() || type.size() == 0) return true;
  const Datatype* element = type.element_type();
  return element != nullptr && find_kernel(operation.kind, *element) != nullptr;
}

void accumulate(const Operation& operation, std::span<const std::byte> packed,
                const TypedBuffer& target) {
  if (packed.empty() || operation.kind == OperationKind::no_op) return;
  if (!target.has_contents(packed.data())) return;
  if (operation.kind == OperationKind::replace) return target.unpack(packed);
  const Datatype& element = *target.type->element_type();
  const Kernel kernel = find_kernel(operation.kind, element);
  if (!element.is_contiguous(2)) return accumulate_padded_pairs(kernel, packed, target);
  const std::byte* next = packed.data();
  for_each_run(*target.type, 0, packed.size(), [&](Displacement offset, Bytes length) {
    kernel(next, displace(target.address, offset), length / element.size());
    next += length;
  });
}

}  // namespace mpisim
