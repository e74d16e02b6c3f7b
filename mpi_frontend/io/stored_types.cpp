#include "mpi_frontend/io/stored_types.hpp"

#include <unordered_map>

#include "mpi_frontend/datatypes/arrays.hpp"
#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/derived.hpp"

namespace mpisim {
namespace {

/// Calls a recipe's constructor again, on other types. Out of line, since its caller recurses.
[[gnu::noinline]] DatatypeRef construct_again(const Recipe& recipe,
                                              std::span<const DatatypeRef> types) {
  const std::span<const int> integers = recipe.integers;
  const std::span<const Displacement> addresses = recipe.addresses;
  // Lists of one length follow the integer that gives that length.
  const auto list = [&](int index, int length_at = 0) {
    const int length = integers[length_at];
    return integers.subspan(length_at + 1 + static_cast<std::size_t>(index) * length, length);
  };
  if (recipe.combiner == Combiner::structure) return make_struct(list(0), addresses, types);
  const Datatype& old = *types.front();
  switch (recipe.combiner) {
    case Combiner::contiguous:
      return make_contiguous(integers[0], old);
    case Combiner::vector:
      return make_vector(integers[0], integers[1], integers[2], old);
    case Combiner::hvector:
      return make_hvector(integers[0], integers[1], addresses[0], old);
    case Combiner::indexed:
      return make_indexed(list(0), list(1), old);
    case Combiner::hindexed:
      return make_hindexed(list(0), addresses, old);
    case Combiner::indexed_block:
      return make_indexed_block(integers[1], integers.subspan(2), old);
    case Combiner::hindexed_block:
      return make_hindexed_block(integers[1], addresses, old);
    case Combiner::subarray:
      return make_subarray({list(0), list(1), list(2), integers.back()}, old);
    case Combiner::darray:
      return make_darray({integers[0], integers[1], list(0, 2), list(1, 2), list(2, 2), list(3, 2),
                          integers.back()},
                         old);
    case Combiner::resized:
      return make_resized(old, addresses[0], addresses[1]);
    default:
      return old;
  }
}

class TypeTranslator {
 public:
  explicit TypeTranslator(const DataRepresentation& representation)
      : representation_(representation) {}

  const DatatypeRef& translate(const Datatype& type) {
    DatatypeRef& stored = known_[&type];
    if (stored) return stored;
    const Recipe& recipe = recipe_of(type);
    if (recipe.types.empty()) return stored = translate_elementary(type);
    std::vector<DatatypeRef> parts;
    parts.reserve(recipe.types.size());
    for (const DatatypeRef& part : recipe.types) parts.push_back(translate(*part));
    return stored = construct_again(recipe, parts);
  }

 private:
  /// A basic type, a pair, a Fortran kind, or a type without data such as MPI_UB.
  [[gnu::noinline]] DatatypeRef translate_elementary(const Datatype& type) const {
    if (type.size() == 0) return type;
    const std::span<const Block> blocks = type.layout().blocks;
    Count size = blocks.empty() ? representation_.size_in_file(type) : 0;
    for (const Block& block : blocks) {
      size = checked_sum(size, representation_.size_in_file(*block.type));
    }
    return assemble({.blocks = {{0, size, &byte_type()}}});
  }

  const DataRepresentation& representation_;
  std::unordered_map<const Datatype*, DatatypeRef> known_;
};

}  // namespace

DatatypeRef stored_type(const Datatype& type, const DataRepresentation* representation) {
  if (representation == nullptr) return type;
  return TypeTranslator(*representation).translate(type);
}

}  // namespace mpisim
