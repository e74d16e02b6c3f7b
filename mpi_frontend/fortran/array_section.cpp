#include "mpi_frontend/fortran/array_section.hpp"

#include <cstring>

namespace mpisim::fortran {

// Both layouts are those of gfortran 9 and later. Only `rank` dimensions exist.

struct CDescriptor {
  struct Dimension {
    std::ptrdiff_t lower_bound;
    std::ptrdiff_t extent;
    std::ptrdiff_t stride;  ///< In bytes.
  };

  std::byte* start;
  std::ptrdiff_t element_size;
  int version;
  std::uint8_t rank;
  std::int8_t attribute;
  std::int16_t type;
  std::array<Dimension, 15> dimensions;
};

struct GfortranDescriptor {
  struct Dimension {
    std::ptrdiff_t stride;  ///< In elements.
    std::ptrdiff_t lower_bound;
    std::ptrdiff_t upper_bound;
  };

  std::byte* start;
  std::ptrdiff_t offset;
  std::ptrdiff_t element_size;
  int version;
  std::uint8_t rank;
  std::int8_t type;
  std::int16_t attribute;
  std::ptrdiff_t span;
  std::array<Dimension, 15> dimensions;
};

ArraySection::ArraySection(const CDescriptor& array)
    : start_(array.start), run_size_(array.element_size) {
  for (const auto& each : std::span(array.dimensions).first(array.rank)) {
    if (!add({each.extent, each.stride})) return;
  }
}

ArraySection::ArraySection(const GfortranDescriptor& array)
    : start_(array.start), run_size_(array.element_size) {
  for (const auto& each : std::span(array.dimensions).first(array.rank)) {
    if (!add({each.upper_bound - each.lower_bound + 1, each.stride * array.element_size})) return;
  }
}

bool ArraySection::add(Axis axis) {
  // An array that is unallocated, empty or of assumed size has no gaps.
  if (start_ == nullptr || run_size_ == 0 || axis.length <= 0) {
    axis_count_ = 0;
    return false;
  }
  if (is_contiguous() && axis.stride == run_size_) {
    run_size_ *= axis.length;
  } else if (axis.length > 1) {
    axes_[axis_count_++] = axis;
  }
  return true;
}

std::int64_t ArraySection::size() const {
  std::int64_t size = run_size_;
  for (const Axis& axis : axes()) size *= axis.length;
  return size;
}

std::int64_t ArraySection::offset_of(std::int64_t position) const {
  std::int64_t offset = position % run_size_;
  std::int64_t run = position / run_size_;
  for (const Axis& axis : axes()) {
    offset += run % axis.length * axis.stride;
    run /= axis.length;
  }
  return offset;
}

void ArraySection::pack(std::byte* into) const {
  for (std::int64_t position = 0, end = size(); position < end; position += run_size_) {
    std::memcpy(into + position, start_ + offset_of(position), run_size_);
  }
}

void ArraySection::unpack(const std::byte* from) const {
  for (std::int64_t position = 0, end = size(); position < end; position += run_size_) {
    std::memcpy(start_ + offset_of(position), from + position, run_size_);
  }
}

}  // namespace mpisim::fortran
