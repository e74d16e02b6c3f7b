#include "mpi_frontend/checks/signature.hpp"

#include <fmt/core.h>
#include <mpi_constants.h>

#include <algorithm>

namespace mpisim::checks {
namespace {

constexpr std::uint64_t hash_modulus = (std::uint64_t{1} << 61) - 1;  // A prime.
constexpr std::uint64_t hash_base = 0x1e3779b97f4a7c15;

std::uint64_t multiply_add(std::uint64_t factor, std::uint64_t other, std::uint64_t summand) {
  const __uint128_t whole = static_cast<__uint128_t>(factor) * other + summand;
  return static_cast<std::uint64_t>((whole & hash_modulus) + (whole >> 61)) % hash_modulus;
}

/// Characters differ in nothing that a copy could spoil, whatever their sign.
Representation representation_of(const Predefined& type) {
  return type.representation == Representation::int8 ? Representation::uint8 : type.representation;
}

}  // namespace

void Signature::Hash::append(Hash tail) {
  value = multiply_add(value, tail.scale, tail.value);
  scale = multiply_add(scale, tail.scale, 0);
}

Signature::Signature(const Datatype& basic, Bytes size) : size_(size), run_count_(1) {
  const Predefined& facts = *basic.predefined();
  for (Bytes byte = 0; byte < size; ++byte) {
    types_.append({static_cast<std::uint32_t>(facts.handle), hash_base});
    representations_.append({static_cast<std::uint64_t>(representation_of(facts)), hash_base});
  }
  first_runs_.front() = {facts.handle, 1};
  has_bytes_ = facts.handle == MPI_BYTE;
  has_packed_ = facts.handle == MPI_PACKED;
}

void Signature::append(const Signature& tail) {
  types_.append(tail.types_);
  representations_.append(tail.representations_);
  size_ += tail.size_;
  has_bytes_ |= tail.has_bytes_;
  has_packed_ |= tail.has_packed_;
  for (int index = 0; index < tail.run_count_ && !has_more_runs_; ++index) {
    const Run& run = tail.first_runs_[index];
    if (run_count_ > 0 && first_runs_[run_count_ - 1].type == run.type) {
      first_runs_[run_count_ - 1].count += run.count;
    } else if (run_count_ < first_runs_.size()) {
      first_runs_[run_count_++] = run;
    } else {
      has_more_runs_ = true;
    }
  }
  has_more_runs_ |= tail.has_more_runs_;
}

Signature Signature::repeated(Count times) const {
  Signature all;
  for (Signature power = *this; times > 0; times /= 2) {
    if (times % 2 == 1) all.append(power);
    if (times > 1) power.append(Signature(power));
  }
  return all;
}

Likeness Signature::compare(const Signature& other) const {
  if (size_ != other.size_) return Likeness::different;
  if (types_ == other.types_ || has_packed_ || other.has_packed_) return Likeness::same;
  if (has_bytes_ || other.has_bytes_) return Likeness::untyped;
  return representations_ == other.representations_ ? Likeness::stored_alike : Likeness::different;
}

std::string Signature::describe() const {
  if (size_ == 0) return "no data";
  std::string text;
  for (const auto& [type, count] : std::span(first_runs_).first(run_count_)) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count,
                        find_predefined_type(type)->predefined()->name);
  }
  return has_more_runs_ ? fmt::format("{}, ... ({} bytes)", text, size_) : text;
}

Signature Signatures::of(const Datatype& type) {
  constexpr std::size_t most_remembered = 1024;
  if (known_.size() > most_remembered + type.measures().depth) known_.clear();
  return look_up(type);
}

const Signature& Signatures::look_up(const Datatype& type) {
  if (const auto found = known_.find(&type); found != known_.end()) return found->second.signature;
  // The parts come first, so that deeply nested types recurse with small frames.
  for (const Block& block : type.layout().blocks) look_up(*block.type);
  return remember(type);
}

const Signature& Signatures::remember(const Datatype& type) {
  const Layout& layout = type.layout();
  const bool is_basic = layout.blocks.empty() && type.size() > 0;
  const Signature signature = is_basic ? Signature(type, type.size())
                                       : of_blocks(layout.blocks).repeated(layout.repetitions);
  return known_.emplace(&type, Known{type, signature}).first->second.signature;
}

Signature Signatures::of_blocks(std::span<const Block> blocks) {
  Signature all;
  for (const Block& block : blocks) all.append(look_up(*block.type).repeated(block.count));
  return all;
}

Signature Signatures::of_start(const Datatype& type, Bytes size) {
  Signature start;
  for (const Datatype* part = &type; size > 0;) {
    start.append((part == &type ? of(type) : look_up(*part)).repeated(size / part->size()));
    size %= part->size();
    if (size == 0) break;
    const std::span<const Block> blocks = part->layout().blocks;
    if (blocks.empty()) {
      start.append(Signature(*part, size));
      break;
    }
    const Bytes list_size = part->size() / part->layout().repetitions;
    if (size >= list_size) start.append(of_blocks(blocks).repeated(size / list_size));
    size %= list_size;
    const auto starts_by = [&](const Block& block) { return block.position <= size; };
    const auto last = std::partition_point(blocks.begin(), blocks.end(), starts_by) - 1;
    start.append(of_blocks({blocks.begin(), last}));
    size -= last->position;
    part = last->type;
  }
  return start;
}

}  // namespace mpisim::checks
