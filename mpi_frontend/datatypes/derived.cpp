#include "mpi_frontend/datatypes/derived.hpp"

#include <algorithm>
#include <string>

#include "mpi_frontend/objects/error.hpp"

namespace mpisim {
namespace {

[[noreturn]] void refuse_overflow() {
  throw MpiError{MPI_ERR_ARG, "the datatype's size or extent does not fit in 64 bits"};
}

Displacement checked_length(Bounds bounds) {
  Displacement length = 0;
  if (__builtin_sub_overflow(bounds.upper, bounds.lower, &length)) refuse_overflow();
  return length;
}

/// Widens `bounds` to hold `count` copies of them, `stride` apart from `first` on.
Bounds spread(Bounds bounds, Displacement first, Count count, Displacement stride) {
  const Displacement last = checked_sum(first, checked_product(count - 1, stride));
  return {checked_sum(bounds.lower, std::min(first, last)),
          checked_sum(bounds.upper, std::max(first, last))};
}

/// The measures of `count` copies of a type map, where `count` is positive.
Measures repeat(Measures one, Displacement first, Count count, Displacement stride) {
  Measures all = one;
  all.size = checked_product(one.size, count);
  all.external_size = one.external_size * count;
  all.elements = one.elements * count;
  all.bounds = spread(one.bounds, first, count, stride);
  all.true_bounds = spread(one.true_bounds, first, count, stride);
  const bool abut = count == 1 || one.size == 0 || static_cast<Displacement>(one.size) == stride;
  all.is_one_run = one.is_one_run && abut;
  return all;
}

/// A marked bound overrides those that follow from data, and no bound follows from no data.
int authority(const Measures& measures, bool is_marked) {
  if (is_marked) return 2;
  return measures.size > 0 ? 1 : 0;
}

void join_bounds(Measures& whole, const Measures& part) {
  const int lower = authority(part, part.lower_is_marked) - authority(whole, whole.lower_is_marked);
  if (lower > 0 || (lower == 0 && part.bounds.lower < whole.bounds.lower)) {
    whole.bounds.lower = part.bounds.lower;
  }
  const int upper = authority(part, part.upper_is_marked) - authority(whole, whole.upper_is_marked);
  if (upper > 0 || (upper == 0 && part.bounds.upper > whole.bounds.upper)) {
    whole.bounds.upper = part.bounds.upper;
  }
  whole.lower_is_marked |= part.lower_is_marked;
  whole.upper_is_marked |= part.upper_is_marked;
}

void append(Measures& whole, const Measures& part) {
  join_bounds(whole, part);
  whole.depth = std::max(whole.depth, part.depth);
  if (part.size == 0) return;
  if (whole.size == 0) {
    whole.true_bounds = part.true_bounds;
  } else {
    whole.is_one_run &= whole.true_bounds.upper == part.true_bounds.lower;
    whole.true_bounds = {std::min(whole.true_bounds.lower, part.true_bounds.lower),
                         std::max(whole.true_bounds.upper, part.true_bounds.upper)};
  }
  whole.is_one_run &= part.is_one_run;
  whole.size = checked_sum(whole.size, part.size);
  whole.external_size += part.external_size;
  whole.elements += part.elements;
  whole.alignment = std::max(whole.alignment, part.alignment);
}

Measures measure(const Blueprint& blueprint) {
  Measures whole;
  if (blueprint.repetitions > 0) {
    for (const Block& block : blueprint.blocks) {
      if (block.count == 0) continue;
      const Datatype& type = *block.type;
      append(whole, repeat(type.measures(), block.displacement, block.count, type.extent()));
    }
    whole = repeat(whole, 0, blueprint.repetitions, blueprint.stride);
  }
  if (whole.size == 0) {
    whole.true_bounds = {};
    if (!whole.lower_is_marked) whole.bounds.lower = 0;
    if (!whole.upper_is_marked) whole.bounds.upper = 0;
  }
  if (blueprint.resized) {
    whole.bounds = *blueprint.resized;
    whole.lower_is_marked = whole.upper_is_marked = true;
  }
  const Displacement excess = checked_length(whole.bounds) % whole.alignment;
  if (blueprint.padded && !whole.upper_is_marked && excess > 0) {
    whole.bounds.upper = checked_sum(whole.bounds.upper, whole.alignment - excess);
  }
  checked_length(whole.bounds);
  checked_length(whole.true_bounds);
  ++whole.depth;
  return whole;
}

bool continues(const Block& earlier, const Block& later) {
  Displacement end = 0;
  return earlier.type == later.type &&
         !__builtin_mul_overflow(earlier.count, earlier.type->extent(), &end) &&
         !__builtin_add_overflow(end, earlier.displacement, &end) && end == later.displacement;
}

/// Drops the blocks without data, joins neighbours, and gives each its position.
void compact(std::vector<Block>& blocks) {
  std::size_t kept = 0;
  Bytes position = 0;
  for (Block block : blocks) {
    const Bytes size = block.count * block.type->size();
    if (size == 0) continue;
    block.position = position;
    position += size;
    if (kept > 0 && continues(blocks[kept - 1], block)) {
      blocks[kept - 1].count += block.count;
    } else {
      blocks[kept++] = block;
    }
  }
  blocks.resize(kept);
  blocks.shrink_to_fit();
}

const Datatype* common_element_type(std::span<const Block> blocks) {
  if (blocks.empty()) return nullptr;
  const Datatype* first = blocks.front().type->element_type();
  const auto is_alike = [&](const Block& block) { return block.type->element_type() == first; };
  return std::all_of(blocks.begin(), blocks.end(), is_alike) ? first : nullptr;
}

struct DerivedType final : Datatype {
  /// Moving the blocks leaves them where the layout saw them.
  DerivedType(const Measures& measures, Blueprint blueprint, Recipe made_by)
      : Datatype(measures, {blueprint.blocks, blueprint.repetitions, blueprint.stride}, nullptr),
        blocks(std::move(blueprint.blocks)),
        recipe(std::move(made_by)),
        common_element(common_element_type(blocks)) {
    for (const Block& block : blocks) {
      const bool is_held = !parts.empty() && parts.back().get() == block.type;
      if (!is_held && !block.type->is_predefined()) parts.emplace_back(block.type);
    }
  }

  std::vector<Block> blocks;
  std::vector<DatatypeRef> parts;  ///< Keeps the blocks' types alive.
  Recipe recipe;
  const Datatype* common_element;
  mutable Count references = 0;
  mutable bool committed = false;
};

const DerivedType& as_derived(const Datatype& type) {
  return static_cast<const DerivedType&>(type);
}

}  // namespace

Displacement checked_sum(Displacement left, Displacement right) {
  Displacement sum = 0;
  if (__builtin_add_overflow(left, right, &sum)) refuse_overflow();
  return sum;
}

Displacement checked_product(Displacement left, Displacement right) {
  Displacement product = 0;
  if (__builtin_mul_overflow(left, right, &product)) refuse_overflow();
  return product;
}

DatatypeRef assemble(Blueprint blueprint, Recipe recipe) {
  Measures measures = measure(blueprint);
  for (const DatatypeRef& type : recipe.types) {
    measures.depth = std::max(measures.depth, type->measures().depth + 1);
  }
  if (measures.depth > deepest_datatype) {
    throw MpiError{MPI_ERR_TYPE,
                   "datatypes nest at most " + std::to_string(deepest_datatype) + " deep"};
  }
  if (measures.size == 0) blueprint.blocks.clear();
  compact(blueprint.blocks);
  return DatatypeRef(new DerivedType(measures, std::move(blueprint), std::move(recipe)));
}

const Recipe& recipe_of(const Datatype& type) {
  static constinit const Recipe named;
  return type.is_predefined() ? named : as_derived(type).recipe;
}

const Datatype* Datatype::element_type() const {
  return is_predefined() ? this : as_derived(*this).common_element;
}

bool Datatype::is_committed() const { return is_predefined() || as_derived(*this).committed; }

void Datatype::commit() const {
  if (!is_predefined()) as_derived(*this).committed = true;
}

void Datatype::retain() const { ++as_derived(*this).references; }

void Datatype::release() const {
  if (--as_derived(*this).references == 0) delete &as_derived(*this);
}

}  // namespace mpisim
