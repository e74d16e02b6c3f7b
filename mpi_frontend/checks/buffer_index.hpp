#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "mpi_frontend/datatypes/typed_buffer.hpp"

namespace mpisim::checks {

/// The addresses from `begin` up to `end`.
struct Stretch {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  /// The least that holds all the data of a buffer, which must have some.
  static Stretch around(const TypedBuffer& buffer);
  Bytes size() const { return end - begin; }
};

/// Finds which of many buffers shares a byte with another. Holes in a datatype are no part of it.
///
/// A buffer with holes is filed by its outline, and is taken apart only once another reaches into
/// that. So the cost follows the buffers' runs at worst, and never their pairs.
class BufferIndex {
 public:
  using Owner = const void*;

  /// An owner may have many buffers, and buffers may overlap.
  void add(Owner owner, const TypedBuffer& buffer);
  void remove(Owner owner);
  /// Null if there is none.
  Owner find_overlap(const TypedBuffer& buffer);

 private:
  struct Entry;
  /// The keys are the bits of a stretch's size and its beginning. The size bounds how far before an
  /// address a stretch that reaches it can begin.
  using Shelf = std::multimap<std::pair<int, std::uintptr_t>, std::pair<std::uintptr_t, Entry*>>;

  struct Entry {
    Owner owner;
    TypedBuffer buffer;
    DatatypeRef type;
    Shelf* shelf = nullptr;
    std::vector<Shelf::iterator> places;
  };

  static Entry* find_on(const Shelf& shelf, Stretch stretch);
  static void file(Entry& entry, Shelf& shelf, Stretch stretch);
  static void unfile(Entry& entry);

  std::unordered_multimap<Owner, Entry> entries_;
  Shelf outlines_;
  Shelf runs_;
};

}  // namespace mpisim::checks
