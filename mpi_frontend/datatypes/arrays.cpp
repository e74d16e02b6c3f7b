#include "mpi_frontend/datatypes/arrays.hpp"

#include <mpi_constants.h>

#include <algorithm>

#include "mpi_frontend/datatypes/derived.hpp"

// An array type is built from its fastest dimension outwards. Each step picks some indices of one
// dimension, and spans all of it.

namespace mpisim {
namespace {

Bounds whole_dimension(int size, const Datatype& inner) {
  return {0, checked_product(size, inner.extent())};
}

template <class Picker>
DatatypeRef nest_dimensions(int dimensions, int order, Recipe recipe, Picker pick) {
  DatatypeRef type = recipe.types.front();
  for (int step = 0; step < dimensions; ++step) {
    type = pick(order == MPI_ORDER_FORTRAN ? step : dimensions - 1 - step, *type);
  }
  return assemble({.blocks = {{0, 1, type.get()}}}, std::move(recipe));
}

/// Every distribution deals blocks of some length to the ranks in turn.
Count dealt_length(const DistributedArray& array, int dimension) {
  const Count size = array.sizes[dimension];
  if (array.distributions[dimension] == MPI_DISTRIBUTE_NONE) return size;
  const int given = array.block_lengths[dimension];
  if (given != MPI_DISTRIBUTE_DFLT_DARG) return std::min<Count>(given, size);
  if (array.distributions[dimension] == MPI_DISTRIBUTE_CYCLIC) return 1;
  return (size + array.grid[dimension] - 1) / array.grid[dimension];
}

/// The grid of ranks is in C's order, whatever the array's.
int grid_coordinate(const DistributedArray& array, int dimension) {
  int rank = array.rank;
  for (const int later : array.grid.subspan(dimension + 1)) rank /= later;
  return rank % array.grid[dimension];
}

DatatypeRef deal_dimension(const DistributedArray& array, int dimension, const Datatype& inner) {
  const Count size = array.sizes[dimension];
  const Count length = std::max<Count>(dealt_length(array, dimension), 1);
  const Count period = length * array.grid[dimension];
  const Count first = length * grid_coordinate(array, dimension);
  const Count rounds = size / period;
  const Count last = rounds * period + first;
  const auto in_bytes = [&](Count index) { return checked_product(index, inner.extent()); };
  const DatatypeRef full_rounds =
      assemble({{{in_bytes(first), length, &inner}}, rounds, in_bytes(period)});
  const Block rest{in_bytes(last), std::clamp<Count>(size - last, 0, length), &inner};
  return assemble(
      {.blocks = {{0, 1, full_rounds.get()}, rest}, .resized = whole_dimension(size, inner)});
}

Recipe array_recipe(Combiner combiner, std::vector<int> integers,
                    std::initializer_list<std::span<const int>> lists, int order,
                    const Datatype& old) {
  for (const auto list : lists) integers.insert(integers.end(), list.begin(), list.end());
  integers.push_back(order);
  return {combiner, std::move(integers), {}, {old}};
}

}  // namespace

DatatypeRef make_subarray(const Subarray& array, const Datatype& old) {
  const int dimensions = static_cast<int>(array.sizes.size());
  Recipe recipe = array_recipe(Combiner::subarray, {dimensions},
                               {array.sizes, array.subsizes, array.starts}, array.order, old);
  const auto cut = [&](int dimension, const Datatype& inner) {
    const Displacement start = checked_product(array.starts[dimension], inner.extent());
    return assemble({.blocks = {{start, array.subsizes[dimension], &inner}},
                     .resized = whole_dimension(array.sizes[dimension], inner)});
  };
  return nest_dimensions(dimensions, array.order, std::move(recipe), cut);
}

DatatypeRef make_darray(const DistributedArray& array, const Datatype& old) {
  const int dimensions = static_cast<int>(array.sizes.size());
  Recipe recipe = array_recipe(Combiner::darray, {array.ranks, array.rank, dimensions},
                               {array.sizes, array.distributions, array.block_lengths, array.grid},
                               array.order, old);
  const auto deal = [&](int dimension, const Datatype& inner) {
    return deal_dimension(array, dimension, inner);
  };
  return nest_dimensions(dimensions, array.order, std::move(recipe), deal);
}

}  // namespace mpisim
