#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "../solo_rank.hpp"

namespace {

std::vector<int> dimensions_for(int ranks, std::vector<int> dims) {
  CHECK(MPI_Dims_create(ranks, static_cast<int>(dims.size()), dims.data()) == MPI_SUCCESS);
  return dims;
}

int least_gap_of_three_factors(int number) {
  int least = number;
  for (int small = 1; small * small * small <= number; ++small) {
    for (int middle = small; small * middle * middle <= number; ++middle) {
      if (number % (small * middle) == 0) least = std::min(least, number / small / middle - small);
    }
  }
  return least;
}

}  // namespace

TEST_CASE("MPI_Dims_create balances the open dimensions as well as can be") {
  const SoloRank rank;
  for (int ranks = 1; ranks <= 2000; ++ranks) {
    const std::vector<int> dims = dimensions_for(ranks, {0, 0, 0});
    CHECK(dims[0] * dims[1] * dims[2] == ranks);
    CHECK(std::ranges::is_sorted(dims, std::greater()));
    CHECK(dims[0] - dims[2] == least_gap_of_three_factors(ranks));
  }
  CHECK(dimensions_for(5040, {0, 0, 0}) == std::vector{21, 16, 15});
  CHECK(dimensions_for(98784, std::vector(5, 0)) == std::vector{14, 14, 9, 8, 7});
  CHECK(dimensions_for(6, {0, 3, 0}) == std::vector{2, 3, 1});
  CHECK(dimensions_for(2147483647, {0, 0}) == std::vector{2147483647, 1});
  CHECK(dimensions_for(1 << 30, std::vector(30, 0)) == std::vector(30, 2));
}
