#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "mpi_frontend/datatypes/datatype.hpp"
#include "mpi_frontend/datatypes/predefined.hpp"

namespace mpisim {

/// Adds as integers, because the base may be MPI_BOTTOM, which is null.
inline std::byte* displace(const void* base, Displacement displacement) {
  return reinterpret_cast<std::byte*>(reinterpret_cast<std::uintptr_t>(base) + displacement);
}

/// MPI's (address, count, datatype). It owns nothing: who outlives the call keeps a DatatypeRef.
struct TypedBuffer {
  const void* address = nullptr;  ///< Written through when this is the destination.
  Count count = 0;
  const Datatype* type = &byte_type();

  static TypedBuffer of_bytes(const void* address, Bytes size) {
    return {address, static_cast<Count>(size)};
  }

  /// Of the data, which is also its packed size.
  Bytes size() const { return count * type->size(); }

  bool is_contiguous() const { return type->is_contiguous(count); }
  /// The data in place. Only for a contiguous buffer.
  std::span<std::byte> bytes() const {
    return {displace(address, type->true_lower_bound()), size()};
  }

  /// `length` elements from element `first` on, which may lie outside this buffer.
  TypedBuffer slice(Count first, Count length) const {
    return {displace(address, first * type->extent()), length, type};
  }

  /// Writes size() bytes.
  void pack(std::byte* into) const {
    if (!is_contiguous()) {
      pack_part(0, {into, size()});
    } else if (size() > 0) {
      std::memcpy(into, bytes().data(), size());
    }
  }

  /// `packed` may be shorter than size(), and end inside an element, but must not be longer.
  void unpack(std::span<const std::byte> packed) const {
    if (!is_contiguous()) {
      unpack_part(0, packed);
    } else if (!packed.empty()) {
      std::memcpy(bytes().data(), packed.data(), packed.size());
    }
  }

  /// The same for the part of the packed form that starts at `position`.
  void pack_part(Bytes position, std::span<std::byte> into) const;
  void unpack_part(Bytes position, std::span<const std::byte> packed) const;
};

/// Copies as a message would, as many bytes as the smaller of the two holds.
void copy_data(const TypedBuffer& from, const TypedBuffer& to);

/// MPI_Get_count: how many whole `type`s a message of this size holds. Nothing if it ends in one.
std::optional<Count> count_whole(const Datatype& type, Bytes size);
/// MPI_Get_elements: the same for basic elements.
std::optional<Count> count_elements(const Datatype& type, Bytes size);
/// MPI_Status_set_elements: the size of a message of this many basic elements.
Bytes size_of_elements(const Datatype& type, Count elements);

}  // namespace mpisim
