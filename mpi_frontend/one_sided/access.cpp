#include "mpi_frontend/one_sided/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "mpi_frontend/datatypes/serialization.hpp"
#include "mpi_frontend/datatypes/walk.hpp"

namespace mpisim {
namespace {

Bounds reach_of(const TypedBuffer& layout) {
  const Datatype& type = *layout.type;
  Bounds reach = type.measures().true_bounds;
  Displacement last = 0;
  Displacement& far_end = type.extent() < 0 ? reach.lower : reach.upper;
  if (__builtin_mul_overflow(layout.count - 1, type.extent(), &last) ||
      __builtin_add_overflow(far_end, last, &far_end)) {
    throw MpiError{MPI_ERR_RMA_RANGE, "no window holds target_count of target_datatype"};
  }
  return reach;
}

/// Replaces a derived type without gaps by a predefined one, which needs no description.
TypedBuffer simplified(const TypedBuffer& layout, OperationKind operation) {
  if (!layout.is_contiguous()) return layout;
  const Datatype* element =
      Operation{operation}.only_accumulates() ? &byte_type() : layout.type->element_type();
  if (!element->is_contiguous(2)) return layout;
  return {nullptr, static_cast<Count>(layout.size() / element->size()), element};
}

}  // namespace

Access::Access(AccessKind kind, OperationKind operation, MPI_Aint displacement,
               const TypedBuffer& layout, Bytes size) {
  const TypedBuffer simple = simplified(layout, operation);
  const Predefined* predefined = simple.type->predefined();
  header_ = {.displacement = displacement,
             .reach = reach_of(layout),
             .size = size,
             .count = simple.count,
             .predefined_type = predefined != nullptr ? predefined->handle : MPI_DATATYPE_NULL,
             .kind = kind,
             .operation = operation};
  type_ = *simple.type;
}

std::vector<std::byte> Access::to_packet() const {
  const auto description = type_->is_predefined() ? std::vector<std::byte>() : serialize(*type_);
  const Bytes room = carries_data() ? size() : 0;
  std::vector<std::byte> payload(room + description.size() + sizeof header_);
  std::ranges::copy(description, payload.data() + room);
  std::memcpy(payload.data() + room + description.size(), &header_, sizeof header_);
  return payload;
}

Access Access::of_packet(std::span<const std::byte> payload) {
  Access access;
  std::memcpy(&access.header_, payload.last(sizeof(Header)).data(), sizeof(Header));
  const Datatype* predefined = find_predefined_type(access.header_.predefined_type);
  const auto description = payload.first(payload.size() - sizeof(Header))
                               .subspan(access.carries_data() ? access.size() : 0);
  access.type_ = predefined != nullptr ? DatatypeRef(predefined) : deserialize(description);
  return access;
}

bool Access::fits(const WindowMemory& memory) const {
  Displacement start = 0;
  return !__builtin_mul_overflow(header_.displacement, memory.unit, &start) &&
         header_.reach.lower >= -start && header_.reach.upper <= memory.size - start;
}

bool Access::fits(const AttachedMemory& attached) const {
  const MPI_Aint start = header_.displacement;
  if (!fits(WindowMemory{.size = std::numeric_limits<MPI_Aint>::max()})) return false;
  if (attached.covers(start + header_.reach.lower, start + header_.reach.upper)) return true;
  if (type_->is_predefined()) return false;
  // The gaps of a type need not be attached.
  bool is_covered = true;
  for_each_run(*type_, 0, header_.count * type_->size(), [&](Displacement offset, Bytes length) {
    is_covered = is_covered && attached.covers(start + offset, start + offset + length);
  });
  return is_covered;
}

std::optional<std::string> Access::misfit(const Window& window, const WindowMemory& memory,
                                          int target) const {
  if (window.is_dynamic() ? fits(window.attached) : fits(memory)) return {};
  static constexpr std::array names{"a put", "a get", "an accumulate", "a fetching accumulate",
                                    "a compare-and-swap"};
  const std::string place =
      window.is_dynamic()
          ? fmt::format("the memory that rank {} has attached: target_disp is the address {:#x}",
                        target, header_.displacement)
          : fmt::format(
                "the window of rank {}, which has {} bytes: target_disp is {} in units of {} bytes",
                target, memory.size, header_.displacement, memory.unit);
  return fmt::format("{} leaves {}, and the data lies from {} to {} bytes after that",
                     names.at(static_cast<int>(kind())), place, header_.reach.lower,
                     header_.reach.upper);
}

TypedBuffer Access::place_in(const WindowMemory& memory) const {
  // A predefined type may stand for a derived one whose data does not begin at its origin.
  const Displacement skipped = type_->is_predefined() ? header_.reach.lower : 0;
  return {displace(memory.base, header_.displacement * memory.unit + skipped), header_.count,
          type_.get()};
}

}  // namespace mpisim
