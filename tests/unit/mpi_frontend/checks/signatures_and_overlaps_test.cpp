#include <doctest/doctest.h>
#include <mpi.h>

#include <algorithm>
#include <random>
#include <set>

#include "mpi_frontend/checks/buffer_index.hpp"
#include "mpi_frontend/checks/signature.hpp"
#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/walk.hpp"

using namespace mpisim;

namespace {

/// Of MPI_INT and MPI_FLOAT, which have one size, so that only the signature tells them apart.
DatatypeRef random_nest(std::mt19937& random, int depth) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  if (depth == 0) return *find_predefined_type(below(4) == 0 ? MPI_FLOAT : MPI_INT);
  const DatatypeRef parts[] = {random_nest(random, depth - 1), random_nest(random, below(depth))};
  if (below(2) == 0) return make_vector(1 + below(3), 1 + below(2), below(9) - 4, *parts[0]);
  const int lengths[] = {1 + below(2), below(3)};
  const Displacement places[] = {4 * below(8), 4 * below(16)};
  return make_struct(lengths, places, parts);
}

std::vector<const Datatype*> basic_types_of(const Datatype& type, Count count) {
  std::vector<const Datatype*> all;
  for_each_basic_block(type, count,
                       [&](const Block& block) { all.insert(all.end(), block.count, block.type); });
  return all;
}

std::set<const std::byte*> places_of(const TypedBuffer& buffer) {
  std::set<const std::byte*> places;
  for_each_basic_block(*buffer.type, buffer.count, [&](const Block& block) {
    for (Count index = 0; index < block.count; ++index) {
      places.insert(displace(buffer.address, block.displacement + 4 * index));
    }
  });
  return places;
}

}  // namespace

TEST_CASE("a signature matches the start of another exactly when the listed types do") {
  std::mt19937 random(1);
  checks::Signatures signatures;
  int matches = 0;
  constexpr int rounds = 1000;
  for (int round = 0; round < rounds; ++round) {
    const DatatypeRef sent = random_nest(random, round % 3);
    const DatatypeRef received = random_nest(random, round % 4);
    const Count count = 1 + round % 5;
    const auto listed = basic_types_of(*sent, count);
    const auto room = basic_types_of(*received, std::ssize(listed));
    const bool match = std::equal(listed.begin(), listed.end(), room.begin());
    const checks::Signature whole = signatures.of(*sent).repeated(count);
    const checks::Likeness likeness = whole.compare(signatures.of_start(*received, whole.size()));
    REQUIRE((likeness == checks::Likeness::same) == match);
    matches += match ? 1 : 0;
  }
  CHECK(matches > rounds / 10);
  CHECK(matches < rounds * 9 / 10);
}

TEST_CASE("a signature of a trillion elements is quickly known, however they are grouped") {
  const DatatypeRef pair = *find_predefined_type(MPI_DOUBLE_INT);
  const DatatypeRef million = make_contiguous(1'000'000, *pair);
  checks::Signatures signatures;
  const checks::Signature all = signatures.of(*million).repeated(1'000'000);
  CHECK(all.compare(signatures.of_start(*pair, all.size())) == checks::Likeness::same);
}

TEST_CASE("buffers overlap exactly when they share an element") {
  std::mt19937 random(2);
  const auto* middle = reinterpret_cast<const std::byte*>(std::uintptr_t{1} << 30);
  checks::BufferIndex index;
  std::array<std::set<const std::byte*>, 4> held;
  int overlaps = 0;
  constexpr int rounds = 1000;
  for (int round = 0; round < rounds; ++round) {
    const DatatypeRef type = random_nest(random, round % 3);
    const TypedBuffer buffer{displace(middle, 4 * (random() % 100)), 1 + round % 2, type.get()};
    const auto places = places_of(buffer);
    const auto is_hit = [&](const std::set<const std::byte*>& other) {
      return std::ranges::any_of(places, [&](const std::byte* one) { return other.contains(one); });
    };
    const auto* owner = static_cast<const std::set<const std::byte*>*>(index.find_overlap(buffer));
    REQUIRE((owner != nullptr ? is_hit(*owner) : std::ranges::none_of(held, is_hit)));
    overlaps += owner != nullptr ? 1 : 0;
    auto& slot = held[random() % held.size()];
    index.remove(&slot);
    index.add(&slot, buffer);
    slot = places;
  }
  CHECK(overlaps > rounds / 10);
  CHECK(overlaps < rounds * 9 / 10);
}
