#include "mpi_frontend/datatypes/constructors.hpp"

#include "mpi_frontend/datatypes/derived.hpp"

namespace mpisim {
namespace {

/// The integers of a recipe: the number of blocks, then the lists.
std::vector<int> count_then(std::size_t count, std::span<const int> first,
                            std::span<const int> second = {}) {
  std::vector<int> integers;
  integers.reserve(1 + first.size() + second.size());
  integers.push_back(static_cast<int>(count));
  for (const int integer : first) integers.push_back(integer);
  for (const int integer : second) integers.push_back(integer);
  return integers;
}

std::vector<Displacement> in_bytes(std::span<const int> displacements, const Datatype& unit) {
  std::vector<Displacement> bytes;
  bytes.reserve(displacements.size());
  for (const int displacement : displacements) {
    bytes.push_back(checked_product(displacement, unit.extent()));
  }
  return bytes;
}

/// A single length serves all blocks.
Blueprint list_blocks(std::span<const int> lengths, std::span<const Displacement> displacements,
                      const Datatype& type) {
  Blueprint blueprint;
  blueprint.blocks.reserve(displacements.size());
  for (std::size_t i = 0; i < displacements.size(); ++i) {
    blueprint.blocks.push_back({displacements[i], lengths[lengths.size() == 1 ? 0 : i], &type});
  }
  return blueprint;
}

std::vector<Displacement> copy_of(std::span<const Displacement> displacements) {
  return {displacements.begin(), displacements.end()};
}

}  // namespace

DatatypeRef make_duplicate(const Datatype& old) {
  DatatypeRef type = assemble({.blocks = {{0, 1, &old}}}, {Combiner::dup, {}, {}, {old}});
  if (old.is_committed()) type->commit();
  return type;
}

DatatypeRef make_contiguous(int count, const Datatype& old) {
  return assemble({.blocks = {{0, count, &old}}}, {Combiner::contiguous, {count}, {}, {old}});
}

DatatypeRef make_vector(int count, int length, int stride, const Datatype& old) {
  return assemble({{{0, length, &old}}, count, checked_product(stride, old.extent())},
                  {Combiner::vector, {count, length, stride}, {}, {old}});
}

DatatypeRef make_hvector(int count, int length, Displacement stride, const Datatype& old) {
  return assemble({{{0, length, &old}}, count, stride},
                  {Combiner::hvector, {count, length}, {stride}, {old}});
}

DatatypeRef make_indexed(std::span<const int> lengths, std::span<const int> displacements,
                         const Datatype& old) {
  return assemble(
      list_blocks(lengths, in_bytes(displacements, old), old),
      {Combiner::indexed, count_then(lengths.size(), lengths, displacements), {}, {old}});
}

DatatypeRef make_hindexed(std::span<const int> lengths, std::span<const Displacement> displacements,
                          const Datatype& old) {
  return assemble(
      list_blocks(lengths, displacements, old),
      {Combiner::hindexed, count_then(lengths.size(), lengths), copy_of(displacements), {old}});
}

DatatypeRef make_indexed_block(int length, std::span<const int> displacements,
                               const Datatype& old) {
  const std::span<const int> lengths(&length, 1);
  std::vector<int> integers = count_then(displacements.size(), lengths, displacements);
  return assemble(list_blocks(lengths, in_bytes(displacements, old), old),
                  {Combiner::indexed_block, std::move(integers), {}, {old}});
}

DatatypeRef make_hindexed_block(int length, std::span<const Displacement> displacements,
                                const Datatype& old) {
  const std::span<const int> lengths(&length, 1);
  std::vector<int> integers = count_then(displacements.size(), lengths);
  return assemble(list_blocks(lengths, displacements, old),
                  {Combiner::hindexed_block, std::move(integers), copy_of(displacements), {old}});
}

DatatypeRef make_struct(std::span<const int> lengths, std::span<const Displacement> displacements,
                        std::span<const DatatypeRef> types) {
  Blueprint blueprint{.padded = true};
  blueprint.blocks.reserve(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    blueprint.blocks.push_back({displacements[i], lengths[i], types[i].get()});
  }
  Recipe recipe{Combiner::structure, count_then(lengths.size(), lengths), copy_of(displacements)};
  recipe.types.assign(types.begin(), types.end());
  return assemble(std::move(blueprint), std::move(recipe));
}

DatatypeRef make_resized(const Datatype& old, Displacement lower_bound, Displacement extent) {
  const Bounds bounds{lower_bound, checked_sum(lower_bound, extent)};
  return assemble({.blocks = {{0, 1, &old}}, .resized = bounds},
                  {Combiner::resized, {}, {lower_bound, extent}, {old}});
}

}  // namespace mpisim
