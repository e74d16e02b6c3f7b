#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/one_sided/window.hpp"
#include "mpi_frontend/operations/operation.hpp"

namespace mpisim {

enum class AccessKind : std::uint8_t { put, get, accumulate, get_accumulate, compare_and_swap };

/// An access's buffers at its origin. One that its kind does not use is empty.
struct OriginBuffers {
  TypedBuffer source;  ///< For a compare-and-swap: the new value, and then the expected one.
  TypedBuffer result;
};

/// A put, a get or any accumulate as its target sees it.
///
/// In a packet the data comes first, unless it travels in bulk or the other way. The description
/// of a type that is not predefined follows, and then the header.
class Access {
 public:
  /// `layout` has the count and type at the target, and the origin sends `size` bytes.
  Access(AccessKind kind, OperationKind operation, MPI_Aint displacement, const TypedBuffer& layout,
         Bytes size);
  static Access of_packet(std::span<const std::byte> payload);
  /// With room for the data at its start, if it carries any.
  std::vector<std::byte> to_packet() const;

  AccessKind kind() const { return header_.kind; }
  Operation operation() const { return {header_.operation}; }
  bool is_atomic() const { return kind() >= AccessKind::accumulate; }

  /// A fetch gives all of the layout, as it was before any write.
  bool fetches() const { return kind() != AccessKind::put && kind() != AccessKind::accumulate; }
  bool writes() const { return written_size() > 0; }
  Bytes fetched_size() const { return fetches() ? header_.count * type_->size() : 0; }
  Bytes written_size() const { return header_.size; }
  /// Of the data that may go in bulk. What a write fetches always returns in a packet.
  Bytes size() const { return writes() ? written_size() : fetched_size(); }

  bool is_bulk() const { return header_.is_bulk; }
  /// The operands of a compare-and-swap stay in the packet.
  void make_bulk() { header_.is_bulk = kind() != AccessKind::compare_and_swap; }
  bool carries_data() const { return !is_bulk() && writes(); }

  /// Why the access does not fit `memory`, the part of `target`; nothing if it does.
  std::optional<std::string> misfit(const Window& window, const WindowMemory& memory,
                                    int target) const;
  /// Where an access that fits lies. The result needs this object for its type.
  TypedBuffer place_in(const WindowMemory& memory) const;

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
  bool fits(const WindowMemory& memory) const;
  bool fits(const AttachedMemory& attached) const;

  Header header_;
  DatatypeRef type_;
};

}  // namespace mpisim
