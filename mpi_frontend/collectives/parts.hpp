#pragma once

#include "mpi_frontend/datatypes/typed_buffer.hpp"

namespace mpisim {

/// A buffer with a part for each rank, in any of the three forms that collectives take.
struct Parts {
  TypedBuffer first;                   ///< Of like parts. Otherwise gives the address and the type.
  const int* counts = nullptr;         ///< For the calls that end in v or w.
  const int* displacements = nullptr;  ///< In extents, or in bytes if each part has its own type.
  const DatatypeRef* types = nullptr;

  bool are_alike() const { return counts == nullptr; }

  TypedBuffer operator[](int rank) const {
    if (are_alike()) return range(rank, rank + 1);
    if (types == nullptr) return first.slice(displacements[rank], counts[rank]);
    return {displace(first.address, displacements[rank]), counts[rank], types[rank].get()};
  }

  /// Only of like parts.
  TypedBuffer range(int begin, int end) const {
    return first.slice(begin * first.count, (end - begin) * first.count);
  }

  Bytes total_size(int ranks) const {
    if (are_alike()) return ranks * first.size();
    Bytes total = 0;
    for (int rank = 0; rank < ranks; ++rank) total += (*this)[rank].size();
    return total;
  }
};

/// A buffer cut into numbered pieces that follow each other, so a range of them is one message.
struct Segments {
  TypedBuffer whole;
  int number = 1;
  const Count* starts = nullptr;  ///< One more than `number`. Null for an even cut.
  int first = 0;                  ///< The number of the first piece.

  TypedBuffer operator[](int index) const { return range(index, index + 1); }

  TypedBuffer range(int begin, int end) const {
    const Count start = start_of(begin - first);
    return whole.slice(start, start_of(end - first) - start);
  }

  Count start_of(int index) const {
    if (starts != nullptr) return starts[index];
    const Count longer = whole.count % number;
    return index * (whole.count / number) + (index < longer ? index : longer);
  }
};

}  // namespace mpisim
