#include "experiments/benchmarks/sizes.hpp"

#include <doctest/doctest.h>

#include "support/input_error.hpp"

namespace mpisim {

TEST_CASE("default sizes shrink to fit, while sizes that must be run are refused") {
  const Benchmark& alltoall = find_benchmark("alltoall");
  const Bytes memory = 1'000'000'000;
  CHECK(choose_sizes(alltoall, {}, 2, memory) == alltoall.default_sizes);
  CHECK(choose_sizes(alltoall, {}, 1000, memory) == std::vector<Bytes>{8, 32, 128});
  CHECK(choose_sizes(alltoall, {300, 8}, 1000, memory) == std::vector<Bytes>{300, 8});
  CHECK_THROWS_AS(choose_sizes(alltoall, {400, 8}, 1000, memory), InputError);
  CHECK_THROWS_AS(choose_sizes(alltoall, {}, 1 << 24, memory), InputError);
  CHECK_THROWS_AS(choose_sizes(find_benchmark("hpcc"), {}, 1000, memory), InputError);
}

}  // namespace mpisim
