#include "mpi_frontend/checks/collective_note.hpp"

#include <algorithm>
#include <map>

namespace mpisim::checks {
namespace {

/// Which of two edges to one rank pairs with which of its own depends on the topology, so such
/// neighbours are not compared.
std::map<int, TypedBuffer> by_single_neighbor(const std::vector<TypedBuffer>& parts,
                                              const std::vector<int>& neighbors) {
  std::map<int, TypedBuffer> found;
  std::vector<int> left_out{MPI_PROC_NULL};
  for (std::size_t edge = 0; edge < neighbors.size(); ++edge) {
    if (!found.emplace(neighbors[edge], parts[edge]).second) left_out.push_back(neighbors[edge]);
  }
  for (const int neighbor : left_out) found.erase(neighbor);
  return found;
}

}  // namespace

Shares::Shares(const std::vector<TypedBuffer>& parts, const std::vector<int>& neighbors,
               Signatures& signatures) {
  if (!neighbors.empty()) {
    for (const auto& [neighbor, part] : by_single_neighbor(parts, neighbors)) {
      neighbors_.push_back(neighbor);
      counts_.push_back(static_cast<int>(part.count));
      elements_.push_back(signatures.of(*part.type));
    }
    return;
  }
  if (parts.empty()) return;
  const Datatype* type = std::ranges::max(parts, {}, &TypedBuffer::count).type;
  const bool has_one_type = std::ranges::all_of(
      parts, [&](const TypedBuffer& part) { return part.count == 0 || part.type == type; });
  if (has_one_type) elements_ = {signatures.of(*type)};
  common_count_ = parts.front().count;
  if (parts.size() == 1) return;
  for (const TypedBuffer& part : parts) {
    counts_.push_back(static_cast<int>(part.count));
    if (!has_one_type) elements_.push_back(signatures.of(*part.type));
  }
}

Shares::Share Shares::with(int peer) const {
  if (empty()) return {};
  if (is_same_for_all()) return {elements_.data(), common_count_};
  std::size_t index = peer;
  if (!neighbors_.empty()) {
    index = std::ranges::lower_bound(neighbors_, peer) - neighbors_.begin();
    if (index == neighbors_.size() || neighbors_[index] != peer) return {};
  }
  return {&elements_[elements_.size() == 1 ? 0 : index], counts_[index]};
}

void Shares::append_to(std::string& note) const {
  append_to_note(note, elements_);
  append_to_note(note, common_count_);
  append_to_note(note, counts_);
  append_to_note(note, neighbors_);
}

void Shares::take_from(std::string_view& note) {
  take_from_note(note, elements_);
  take_from_note(note, common_count_);
  take_from_note(note, counts_);
  take_from_note(note, neighbors_);
}

std::string CollectiveNote::to_bytes() const {
  std::string bytes;
  append_to_note(bytes, facts);
  sent.append_to(bytes);
  received.append_to(bytes);
  for (const Argument& argument : shared) {
    append_to_note(bytes, argument.name);
    append_to_note(bytes, argument.values);
  }
  return bytes;
}

CollectiveNote CollectiveNote::of_bytes(std::string_view bytes) {
  CollectiveNote note;
  take_from_note(bytes, note.facts);
  note.sent.take_from(bytes);
  note.received.take_from(bytes);
  while (!bytes.empty()) {
    Argument& argument = note.shared.emplace_back();
    take_from_note(bytes, argument.name);
    take_from_note(bytes, argument.values);
  }
  return note;
}

}  // namespace mpisim::checks
