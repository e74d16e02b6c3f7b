#include <doctest/doctest.h>

#include <random>

#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/external32.hpp"
#include "mpi_frontend/datatypes/serialization.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "type_map_model.hpp"

using namespace mpisim;

namespace {

struct ModelledType {
  DatatypeRef type;
  TypeMapModel model;
};

class TypeDice {
 public:
  explicit TypeDice(unsigned seed) : random_(seed) {}

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  ModelledType any(int depth) {
    if (depth == 0) return basic();
    switch (between(0, 5)) {
      case 0:
        return strided(any(depth - 1));
      case 1:
        return indexed(any(depth - 1));
      case 2:
        return resized(any(depth - 1));
      case 3:
        return contiguous(any(depth - 1));
      default:
        return structure(depth);
    }
  }

 private:
  int length() { return between(0, 9) == 0 ? 0 : between(1, 3); }

  ModelledType basic() {
    switch (between(0, 11)) {
      case 0:
        return {predefined(MPI_LB), {.lower_marks = {0}}};
      case 1:
        return {predefined(MPI_UB), {.upper_marks = {0}}};
      case 2:
        return {predefined(MPI_SHORT_INT), {{{0, 2}, {4, 4}}}};
      case 3:
        return {predefined(MPI_DOUBLE_INT), {.entries = {{0, 8}, {8, 4}}, .padded_ends = {16}}};
      default:
        constexpr MPI_Datatype numbers[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_DOUBLE};
        const int choice = between(0, 3);
        return {predefined(numbers[choice]), {{{0, 1 << choice}}}};
    }
  }

  ModelledType contiguous(const ModelledType& old) {
    const int count = length();
    ModelledType made{make_contiguous(count, *old.type)};
    made.model.add_block(0, count, old.model);
    return made;
  }

  ModelledType strided(const ModelledType& old) {
    const int count = length();
    const int block = length();
    const bool in_bytes = between(0, 1) == 0;
    const int stride = in_bytes ? between(-20, 20) : between(-3, 4);
    ModelledType made{in_bytes ? make_hvector(count, block, stride, *old.type)
                               : make_vector(count, block, stride, *old.type)};
    const Displacement unit = in_bytes ? 1 : old.model.extent();
    for (int i = 0; i < count; ++i) made.model.add_block(i * stride * unit, block, old.model);
    return made;
  }

  ModelledType indexed(const ModelledType& old) {
    const bool one_length = between(0, 1) == 0;
    const int common = length();
    std::vector<int> lengths;
    std::vector<int> places;
    std::vector<Displacement> offsets;
    TypeMapModel model;
    for (int i = length(); i > 0; --i) {
      lengths.push_back(one_length ? common : length());
      places.push_back(between(-3, 5));
      offsets.push_back(places.back() * old.model.extent());
      model.add_block(offsets.back(), lengths.back(), old.model);
    }
    if (between(0, 1) == 0) {
      return {one_length ? make_indexed_block(common, places, *old.type)
                         : make_indexed(lengths, places, *old.type),
              model};
    }
    return {one_length ? make_hindexed_block(common, offsets, *old.type)
                       : make_hindexed(lengths, offsets, *old.type),
            model};
  }

  ModelledType resized(const ModelledType& old) {
    const int lower = between(-8, 8);
    const int extent = between(-8, 24);
    return {make_resized(*old.type, lower, extent), {old.model.entries, {lower}, {lower + extent}}};
  }

  ModelledType structure(int depth) {
    std::vector<int> lengths;
    std::vector<Displacement> offsets;
    std::vector<DatatypeRef> types;
    TypeMapModel model;
    for (int i = length(); i > 0; --i) {
      const ModelledType part = any(between(0, depth - 1));
      lengths.push_back(length());
      offsets.push_back(between(0, 1) == 0 ? model.true_bounds().upper : between(-16, 32));
      types.push_back(part.type);
      model.add_block(offsets.back(), lengths.back(), part.model);
    }
    model.pad();
    return {make_struct(lengths, offsets, types), model};
  }

  std::mt19937 random_;
};

void check_measures(const Datatype& type, const TypeMapModel& model) {
  CHECK(type.size() == model.byte_offsets().size());
  CHECK(type.lower_bound() == model.lower());
  CHECK(type.upper_bound() == model.upper());
  CHECK(type.true_lower_bound() == model.true_bounds().lower);
  CHECK(type.true_extent() == model.true_bounds().upper - model.true_bounds().lower);
}

void check_runs(const Datatype& type, const TypeMapModel& stream, TypeDice& dice) {
  const std::vector<Displacement> all = stream.byte_offsets();
  const int first = dice.between(0, all.size());
  const int last = dice.between(first, all.size());
  std::vector<Displacement> walked;
  for_each_run(type, first, last - first, [&](Displacement offset, Bytes length) {
    CHECK(length > 0);
    if (!walked.empty()) CHECK(walked.back() + 1 != offset);
    while (length-- > 0) walked.push_back(offset++);
  });
  CHECK(std::ranges::equal(walked, std::span(all).subspan(first, last - first)));
}

void check_element_counts(const Datatype& type, const TypeMapModel& stream) {
  Bytes size = 0;
  Count elements = 0;
  for (const TypeMapModel::Entry& entry : stream.entries) {
    size += entry.size;
    CHECK(count_elements(type, size) == ++elements);
    CHECK(size_of_elements(type, elements) == size);
    if (entry.size > 1) CHECK(!count_elements(type, size - 1));
  }
}

void check_copying(const Datatype& type, int count, const TypeMapModel& stream, TypeDice& dice) {
  const Displacement lower = stream.true_bounds().lower;
  const Displacement upper = stream.true_bounds().upper;
  const std::vector<Displacement> offsets = stream.byte_offsets();
  std::vector<std::byte> source(upper - lower);
  for (std::byte& byte : source) byte = static_cast<std::byte>(dice.between(1, 255));
  const TypedBuffer from{displace(source.data(), -lower), count, &type};
  std::vector<std::byte> packed(offsets.size());
  from.pack(packed.data());
  CHECK(std::ranges::equal(packed, offsets, {}, {}, [&](auto at) { return source[at - lower]; }));

  const auto check_fills = [&](Bytes size, const std::function<void(const TypedBuffer&)>& fill) {
    std::vector<std::byte> expected(source.size());
    for (Bytes i = 0; i < size; ++i) expected[offsets[i] - lower] = packed[i];
    std::vector<std::byte> target(source.size());
    fill({displace(target.data(), -lower), count, &type});
    CHECK(std::ranges::equal(target, expected));
  };
  const Bytes part = dice.between(0, packed.size());
  check_fills(part, [&](const TypedBuffer& to) { to.unpack({packed.data(), part}); });
  check_fills(packed.size(), [&](const TypedBuffer& to) { copy_data(from, to); });
  check_fills(packed.size(), [&](const TypedBuffer& to) {
    std::vector<std::byte> external(count * external_size(type));
    pack_external(from, external.data());
    unpack_external(external.data(), to);
  });
}

}  // namespace

TEST_CASE("random datatypes agree with their type maps") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    TypeDice dice(seed);
    const auto [type, model] = dice.any(dice.between(1, 4));
    const int count = dice.between(1, 3);
    TypeMapModel stream;
    stream.add_block(0, count, model);
    for (const DatatypeRef& twin : {type, deserialize(serialize(*type))}) {
      check_measures(*twin, model);
      check_runs(*twin, stream, dice);
    }
    check_element_counts(*type, stream);
    check_copying(*type, count, stream, dice);
  }
}
