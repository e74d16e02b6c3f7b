#include "simulator/kernel/bulk_copy.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

using namespace mpisim;

TEST_CASE("a bulk copy moves exactly its bytes, at any alignment") {
  std::mt19937 random(1);
  std::vector<std::byte> source(8192);
  std::ranges::generate(source, [&] { return static_cast<std::byte>(random() | 1); });
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t from = random() % 64;
    const std::size_t to = random() % 64;
    const std::size_t size = trial % 2 == 0 ? random() % 200 : 4000 + random() % 400;
    std::vector<std::byte> expected(source.size());
    std::vector<std::byte> copied(source.size());
    std::copy_n(&source[from], size, &expected[to]);
    copy_past_cache(&source[from], std::span(copied).subspan(to, size));
    CHECK((copied == expected));
  }
}
