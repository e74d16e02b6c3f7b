#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace mpisim::fortran {

/// Describes an assumed-rank argument of a BIND(C) procedure.
struct CDescriptor;
/// Describes one of an ordinary procedure, as all those of MPICH's mpi_f08 are.
struct GfortranDescriptor;

/// Where the elements of a Fortran array lie: runs of bytes, which repeat along some axes. MPI
/// treats them as one buffer without gaps.
class ArraySection {
 public:
  struct Axis {
    std::int64_t length;
    std::int64_t stride;  ///< In bytes.
  };

  explicit ArraySection(const CDescriptor& array);
  explicit ArraySection(const GfortranDescriptor& array);

  std::byte* start() const { return start_; }
  bool is_contiguous() const { return axis_count_ == 0; }

  // These are for a section with gaps.
  std::int64_t run_size() const { return run_size_; }
  /// The fastest comes first.
  std::span<const Axis> axes() const { return std::span(axes_).first(axis_count_); }
  std::int64_t size() const;
  /// From the start, of the byte that has this position among the data.
  std::int64_t offset_of(std::int64_t position) const;
  void pack(std::byte* into) const;
  void unpack(const std::byte* from) const;

 private:
  static constexpr int highest_rank = 15;

  /// False if further axes do not matter.
  bool add(Axis axis);

  std::byte* start_;
  std::int64_t run_size_;
  int axis_count_ = 0;
  std::array<Axis, highest_rank> axes_;
};

}  // namespace mpisim::fortran
