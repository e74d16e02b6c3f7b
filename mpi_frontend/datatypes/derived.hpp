#pragma once

#include <optional>
#include <vector>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// Has the values of MPI_COMBINER_*.
enum class Combiner {
  named = 1,
  dup = 2,
  contiguous = 3,
  vector = 4,
  hvector = 6,
  indexed = 7,
  hindexed = 9,
  indexed_block = 10,
  structure = 12,
  subarray = 13,
  darray = 14,
  f90_real = 15,
  f90_complex = 16,
  f90_integer = 17,
  resized = 18,
  hindexed_block = 19,
};

/// The constructor call that made a type, as MPI_Type_get_contents gives it back.
struct Recipe {
  Combiner combiner = Combiner::named;
  std::vector<int> integers;
  std::vector<Displacement> addresses;
  std::vector<DatatypeRef> types;
};

/// A Layout to be. Its blocks may be empty, and need no positions.
struct Blueprint {
  std::vector<Block> blocks;
  Count repetitions = 1;
  Displacement stride = 0;
  std::optional<Bounds> resized;
  bool padded = false;  ///< Whether the extent is rounded up to the alignment, as in a C struct.
};

/// Walking and freeing a type recurse, on a stack that may be a fiber's.
inline constexpr int deepest_datatype = 10'000;

/// Throws MpiError if the type would be too large for 64 bits, or nested too deeply.
DatatypeRef assemble(Blueprint blueprint, Recipe recipe = {});

const Recipe& recipe_of(const Datatype& type);

/// Arithmetic on what the program asked for. These throw like `assemble`.
Displacement checked_sum(Displacement left, Displacement right);
Displacement checked_product(Displacement left, Displacement right);

}  // namespace mpisim
