#include "mpi_frontend/checks/buffer_index.hpp"

#include <bit>

#include "mpi_frontend/datatypes/walk.hpp"

namespace mpisim::checks {
namespace {

template <class Visitor>
void for_each_stretch(const TypedBuffer& buffer, const Visitor& visit) {
  const auto base = reinterpret_cast<std::uintptr_t>(buffer.address);
  for_each_run(*buffer.type, 0, buffer.size(), [&](Displacement offset, Bytes size) {
    visit(Stretch{base + offset, base + offset + size});
  });
}

}  // namespace

Stretch Stretch::around(const TypedBuffer& buffer) {
  const Datatype& type = *buffer.type;
  const auto first = reinterpret_cast<std::uintptr_t>(buffer.address) + type.true_lower_bound();
  const Displacement to_last = (buffer.count - 1) * type.extent();
  return {first + std::min<Displacement>(to_last, 0),
          first + std::max<Displacement>(to_last, 0) + type.true_extent()};
}

void BufferIndex::add(Owner owner, const TypedBuffer& buffer) {
  if (buffer.size() == 0) return;
  Entry& entry = entries_.emplace(owner, Entry{owner, buffer, *buffer.type})->second;
  file(entry, buffer.is_contiguous() ? runs_ : outlines_, Stretch::around(buffer));
}

void BufferIndex::remove(Owner owner) {
  const auto [first, last] = entries_.equal_range(owner);
  for (auto each = first; each != last; ++each) unfile(each->second);
  entries_.erase(first, last);
}

BufferIndex::Owner BufferIndex::find_overlap(const TypedBuffer& buffer) {
  if (buffer.size() == 0) return nullptr;
  const Stretch outline = Stretch::around(buffer);
  while (Entry* near = find_on(outlines_, outline)) {
    unfile(*near);
    for_each_stretch(near->buffer, [&](Stretch run) { file(*near, runs_, run); });
  }
  if (find_on(runs_, outline) == nullptr) return nullptr;
  const Entry* found = nullptr;
  for_each_stretch(buffer, [&](Stretch run) {
    if (found == nullptr) found = find_on(runs_, run);
  });
  return found != nullptr ? found->owner : nullptr;
}

BufferIndex::Entry* BufferIndex::find_on(const Shelf& shelf, Stretch stretch) {
  for (auto smallest = shelf.begin(); smallest != shelf.end();) {
    const int bits = smallest->first.first;
    const std::uintptr_t longest = ~std::uintptr_t{0} >> (64 - bits);
    const auto last = shelf.lower_bound({bits, stretch.end});
    auto each = shelf.lower_bound({bits, stretch.begin - std::min(stretch.begin, longest)});
    for (; each != last; ++each) {
      const auto [end, entry] = each->second;
      if (end > stretch.begin) return entry;
    }
    smallest = shelf.lower_bound({bits + 1, 0});
  }
  return nullptr;
}

void BufferIndex::file(Entry& entry, Shelf& shelf, Stretch stretch) {
  const auto bits = static_cast<int>(std::bit_width(stretch.size()));
  entry.shelf = &shelf;
  entry.places.push_back(shelf.insert({{bits, stretch.begin}, {stretch.end, &entry}}));
}

void BufferIndex::unfile(Entry& entry) {
  for (const Shelf::iterator place : entry.places) entry.shelf->erase(place);
  entry.places.clear();
}

}  // namespace mpisim::checks
