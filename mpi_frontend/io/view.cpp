#include "mpi_frontend/io/view.hpp"

#include <fmt/core.h>

#include <cmath>

#include "mpi_frontend/datatypes/walk.hpp"
#include "mpi_frontend/io/stored_types.hpp"
#include "mpi_frontend/io/type_order.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// Beyond any file system, and so far below 2^63 that offsets within it can be added.
constexpr double largest_file = 0x1p62;

/// The standard names no class for these faults. This is MPICH's.
void check_view_type(const Datatype& type, const char* argument, bool is_writable) {
  const auto reject = [&](const char* fault) {
    throw MpiError{MPI_ERR_IO, fmt::format("{} {}", argument, fault)};
  };
  if (type.true_lower_bound() < 0) reject("has a negative displacement");
  const RunOrder order = run_order(type);
  if (order == RunOrder::descending) reject("has displacements that decrease");
  if (order == RunOrder::overlapping && is_writable) {
    reject("overlaps itself, which only MPI_MODE_RDONLY allows");
  }
}

}  // namespace

View::View(Rank& rank, Definition definition, bool is_writable)
    : definition_(std::move(definition)),
      representation_(find_representation(rank, definition_.datarep)),
      tile_(stored_type(*definition_.filetype, representation_)) {
  check_nonnegative(definition_.displacement, "disp");
  if (static_cast<double>(definition_.displacement) > largest_file) {
    reject_value(MPI_ERR_ARG, "disp", definition_.displacement, "no file reaches that far");
  }
  const DatatypeRef etype = stored_type(*definition_.etype, representation_);
  check_view_type(*etype, "etype", is_writable);
  check_view_type(*tile_, "filetype", is_writable);
  if (is_writable && tile_->size() > 0 && tile_->extent() <= 0) {
    reject_value(MPI_ERR_IO, "the extent of filetype", tile_->extent(),
                 "must be positive unless the mode is MPI_MODE_RDONLY");
  }
  // A rank with nothing to do may pass one empty type as both.
  etype_size_ = std::max<Bytes>(etype->size(), 1);
  if (tile_->size() % etype_size_ != 0) {
    throw MpiError{MPI_ERR_TYPE,
                   fmt::format("filetype holds {} bytes, so is not made of etypes of {} bytes",
                               tile_->size(), etype_size_)};
  }
}

Count View::etypes_in(Bytes size) const {
  if (size % etype_size_ == 0) return size / etype_size_;
  throw MpiError{MPI_ERR_TYPE,
                 fmt::format("count and datatype make {} bytes, which is no whole number of the "
                             "view's etypes of {} bytes",
                             size, etype_size_)};
}

void View::check_reach(MPI_Offset offset, Count etypes) const {
  check_nonnegative(offset, "offset");
  const auto real = [](auto number) { return static_cast<double>(number); };
  const double end = (real(offset) + real(etypes)) * real(etype_size_);
  const double tiles = tile_->size() == 0 ? 0 : std::floor(end / real(tile_->size()));
  const double last_byte = real(definition_.displacement) +
                           tiles * std::abs(real(tile_->extent())) +
                           real(tile_->measures().true_bounds.upper);
  if (std::max(end, last_byte) > largest_file) {
    reject_value(MPI_ERR_ARG, "offset", offset, "no file reaches that far");
  }
}

MPI_Offset View::byte_in_file(MPI_Offset offset) const {
  MPI_Offset byte = definition_.displacement;
  for_each_run(*tile_, position_of(offset), 1, [&](Displacement start, Bytes) { byte += start; });
  return byte;
}

MPI_Offset View::end_of(MPI_Offset file_size) const {
  if (file_size <= definition_.displacement || tile_->size() == 0) return 0;
  const Displacement extent = tile_->extent();
  const Count tiles = extent > 0 ? (file_size - definition_.displacement) / extent + 1 : 1;
  MPI_Offset low = 0;
  MPI_Offset high = tiles * etypes_in(tile_->size());
  while (low < high) {
    const MPI_Offset middle = low + (high - low) / 2;
    if (byte_in_file(middle) < file_size) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Bytes View::read(DiskFile& disk, Bytes position, std::span<std::byte> into) const {
  Bytes done = 0;
  bool is_at_end = false;
  for_each_run(*tile_, position, into.size(), [&](Displacement start, Bytes length) {
    if (is_at_end) return;
    const Bytes found = disk.read(definition_.displacement + start, into.subspan(done, length));
    done += found;
    is_at_end = found < length;
  });
  disk.spare_descriptor();
  return done;
}

void View::write(DiskFile& disk, Bytes position, std::span<const std::byte> data) const {
  if (tile_->size() == 0 && !data.empty()) {
    throw MpiError{MPI_ERR_TYPE, "the view's filetype is empty, so nothing can be written"};
  }
  for_each_run(*tile_, position, data.size(), [&](Displacement start, Bytes length) {
    disk.write(definition_.displacement + start, data.first(length));
    data = data.subspan(length);
  });
  disk.spare_descriptor();
}

}  // namespace mpisim
