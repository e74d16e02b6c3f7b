#pragma once

#include <algorithm>
#include <memory>

#include "mpi_frontend/datatypes/typed_buffer.hpp"

namespace mpisim {

/// Uninitialised room for `count` elements of a type. Small ones cost no allocation.
class Scratch {
 public:
  explicit Scratch(Bytes size) : buffer_(TypedBuffer::of_bytes(reserve(size), size)) {}

  Scratch(Count count, const Datatype& type) : buffer_{nullptr, count, &type} {
    if (count == 0) return;
    // A user's operation may assume its struct's alignment, and copy the padding at its end.
    const Displacement last = (count - 1) * type.extent();
    const Displacement start = type.true_lower_bound();
    const Displacement lower = (start + std::min<Displacement>(last, 0)) & -alignment;
    const Displacement upper =
        start + std::max<Displacement>(last, 0) + std::max(type.extent(), type.true_extent());
    buffer_.address = displace(reserve(upper - lower), -lower);
  }

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const TypedBuffer& buffer() const { return buffer_; }

 private:
  static constexpr Displacement alignment = alignof(std::max_align_t);

  std::byte* reserve(Bytes size) {
    // Coroutine frames promise no more than a pointer's alignment.
    std::byte* aligned =
        displace(small_, -reinterpret_cast<Displacement>(small_) & (alignment - 1));
    if (size <= sizeof small_ - alignment) return aligned;
    large_ = std::make_unique_for_overwrite<std::byte[]>(size);
    return large_.get();
  }

  std::unique_ptr<std::byte[]> large_;
  std::byte small_[64];
  TypedBuffer buffer_;
};

}  // namespace mpisim
