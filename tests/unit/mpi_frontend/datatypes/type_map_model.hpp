#pragma once

#include <mpi.h>

#include <algorithm>
#include <vector>

#include "mpi_frontend/datatypes/predefined.hpp"

namespace mpisim {

inline const Datatype& predefined(MPI_Datatype handle) { return *find_predefined_type(handle); }

/// A type map as the standard defines it: every entry listed.
struct TypeMapModel {
  struct Entry {
    Displacement offset;
    Displacement size;
  };

  std::vector<Entry> entries;
  std::vector<Displacement> lower_marks;
  std::vector<Displacement> upper_marks;
  std::vector<Displacement> padded_ends;  ///< Of the structs inside.

  Displacement lower() const {
    if (!lower_marks.empty()) return *std::ranges::min_element(lower_marks);
    return true_bounds().lower;
  }

  Displacement upper() const {
    if (!upper_marks.empty()) return *std::ranges::max_element(upper_marks);
    Displacement end = true_bounds().upper;
    for (const Displacement padded : padded_ends) end = std::max(end, padded);
    return end;
  }

  Displacement extent() const { return upper() - lower(); }

  Bounds true_bounds() const {
    if (entries.empty()) return {};
    Bounds bounds{entries[0].offset, entries[0].offset};
    for (const Entry& entry : entries) {
      bounds.lower = std::min(bounds.lower, entry.offset);
      bounds.upper = std::max(bounds.upper, entry.offset + entry.size);
    }
    return bounds;
  }

  void add_block(Displacement start, int count, const TypeMapModel& part) {
    for (int i = 0; i < count; ++i) {
      const Displacement shift = start + i * part.extent();
      for (const Entry& entry : part.entries) entries.push_back({entry.offset + shift, entry.size});
      for (const Displacement mark : part.lower_marks) lower_marks.push_back(mark + shift);
      for (const Displacement mark : part.upper_marks) upper_marks.push_back(mark + shift);
      for (const Displacement end : part.padded_ends) padded_ends.push_back(end + shift);
    }
  }

  void pad() {
    if (entries.empty() || !upper_marks.empty() || extent() < 0) return;
    const Displacement alignment = std::ranges::max(entries, {}, &Entry::size).size;
    padded_ends.push_back(lower() + (extent() + alignment - 1) / alignment * alignment);
  }

  /// The offset of each packed byte.
  std::vector<Displacement> byte_offsets() const {
    std::vector<Displacement> offsets;
    for (const Entry& entry : entries) {
      for (Displacement i = 0; i < entry.size; ++i) offsets.push_back(entry.offset + i);
    }
    return offsets;
  }
};

}  // namespace mpisim
