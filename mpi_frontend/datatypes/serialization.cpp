#include "mpi_frontend/datatypes/serialization.hpp"

#include <cassert>
#include <cstring>
#include <unordered_map>

#include "mpi_frontend/datatypes/derived.hpp"
#include "mpi_frontend/datatypes/predefined.hpp"

// A description is a list of types in 64-bit words, parts first and the whole last. A predefined
// type is its handle. A derived one is a zero, its bounds, repetitions, stride and number of
// blocks, then each block's displacement, count and type, the last as an index into the list.

namespace mpisim {
namespace {

using Word = std::int64_t;

class DescriptionWriter {
 public:
  Word describe(const Datatype& type) {
    if (const auto known = indices_.find(&type); known != indices_.end()) return known->second;
    if (type.is_predefined()) {
      write({type.predefined()->handle});
    } else {
      const auto& [blocks, repetitions, stride] = type.layout();
      for (const Block& block : blocks) describe(*block.type);
      write({0, type.lower_bound(), type.upper_bound(), repetitions, stride, std::ssize(blocks)});
      for (const Block& block : blocks) {
        write({block.displacement, block.count, indices_.at(block.type)});
      }
    }
    return indices_.emplace(&type, indices_.size()).first->second;
  }

  std::vector<std::byte> finish() { return std::move(description_); }

 private:
  void write(std::initializer_list<Word> words) {
    const auto bytes = std::as_bytes(std::span(words));
    description_.insert(description_.end(), bytes.begin(), bytes.end());
  }

  std::unordered_map<const Datatype*, Word> indices_;
  std::vector<std::byte> description_;
};

Word take_word(std::span<const std::byte>& description) {
  assert(description.size() >= sizeof(Word));
  Word word = 0;
  std::memcpy(&word, description.data(), sizeof word);
  description = description.subspan(sizeof word);
  return word;
}

}  // namespace

std::vector<std::byte> serialize(const Datatype& type) {
  DescriptionWriter writer;
  writer.describe(type);
  return writer.finish();
}

DatatypeRef deserialize(std::span<const std::byte> description) {
  std::vector<DatatypeRef> types;
  const auto next = [&] { return take_word(description); };
  while (!description.empty()) {
    if (const Word handle = next(); handle != 0) {
      types.emplace_back(find_predefined_type(static_cast<int>(handle)));
      continue;
    }
    Blueprint blueprint;
    blueprint.resized = Bounds{next(), next()};
    blueprint.repetitions = next();
    blueprint.stride = next();
    blueprint.blocks.resize(next());
    for (Block& block : blueprint.blocks) block = {next(), next(), types.at(next()).get()};
    types.push_back(assemble(std::move(blueprint)));
  }
  types.back()->commit();
  return types.back();
}

}  // namespace mpisim
