#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/one_sided/window.hpp"
#include "mpi_frontend/operations/operation.hpp"

namespace mpisim {

enum class AccessKind : std::uint8_t { put, get, accumulate };

/// A put, get or accumulate as its target sees it.
///
/// In a packet the data comes first, unless it travels in bulk or the other way. The description
/// of a type that is not predefined follows, and then the header.
class Access {
 public:
  /// `layout` has the count and type at the target, of which `size` bytes move.
  Access(AccessKind kind, OperationKind operation, MPI_Aint displacement, const TypedBuffer& layout,
         Bytes size);
  static Access of_packet(std::span<const std::byte> payload);
  /// With room for the data at its start, if it carries any.
  std::vector<std::byte> to_packet() const;

  AccessKind kind() const { return header_.kind; }
  Operation operation() const { return {header_.operation}; }
  Bytes size() const { return header_.size; }
  bool is_bulk() const { return header_.is_bulk; }
  void make_bulk() { header_.is_bulk = true; }
  bool carries_data() const { return !is_bulk() && kind() != AccessKind::get; }

  bool fits(const WindowShape& shape) const;
  /// For an access that does not fit the window of `target`.
  std::string describe_misfit(const WindowShape& shape, int target) const;
  /// Where an access that fits lies. The result needs this object for its type.
  TypedBuffer place_in(const Window& window) const;

 private:
  struct Header {
    MPI_Aint displacement = 0;  ///< In the target's units.
    Bounds reach;               ///< Of the data, in bytes from there.
    Bytes size = 0;
    Count count = 0;
    MPI_Datatype predefined_type = MPI_DATATYPE_NULL;
    AccessKind kind{};
    OperationKind operation{};
    bool is_bulk = false;
    bool padding = false;  ///< So that no byte of a packet is undefined.
  };

  Access() = default;

  Header header_;
  DatatypeRef type_;
};

}  // namespace mpisim
