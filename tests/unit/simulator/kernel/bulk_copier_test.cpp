#include "simulator/kernel/bulk_copier.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

using namespace mpisim;

TEST_CASE("a finished copy and all before it are made, and their buffers are left alone") {
  constexpr std::size_t buffers = 96;
  constexpr std::size_t size = 64 << 10;
  std::mt19937 random(1);
  std::vector<std::vector<std::byte>> sources(buffers, std::vector<std::byte>(size));
  std::vector<std::vector<std::byte>> targets = sources;
  BulkCopier copier;
  for (int round = 1; round <= 20; ++round) {
    const BulkCopier::Number before = copier.latest();
    for (std::size_t index = 0; index < buffers; ++index) {
      sources[index].front() = sources[index].back() = static_cast<std::byte>(round + index);
      copier.put_off(sources[index].data(), targets[index]);
    }
    for (std::size_t checked = 0; checked < buffers;) {
      const std::size_t finished = std::min<std::size_t>(buffers, checked + 1 + random() % 8);
      copier.finish(before + finished);
      for (; checked < finished; ++checked) {
        REQUIRE(targets[checked].front() == static_cast<std::byte>(round + checked));
        REQUIRE(targets[checked].back() == static_cast<std::byte>(round + checked));
        sources[checked].back() = targets[checked].front() = {};
      }
    }
    CHECK(std::ranges::all_of(targets, [](auto& target) { return target[0] == std::byte{}; }));
  }
}
