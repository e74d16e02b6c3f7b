#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace mpisim {

/// A rank as the user knows it.
struct RankName {
  int world = 0;  ///< 0 for the first; spawned ones follow.
  int rank = 0;   ///< In its MPI_COMM_WORLD.

  /// "rank 3", or "rank 3 of spawned world 1".
  std::string text() const;
};

/// Ranks of one world.
struct RankSet {
  struct Range {
    int first = 0;
    int last = 0;
  };

  static RankSet of(RankName one) { return {one.world, {{one.rank, one.rank}}}; }

  /// After adding out of order, call `sort`.
  void add(int rank);
  void sort();
  std::int64_t size() const;
  /// Such as "ranks 0-2, 5 of spawned world 1". A long list ends in "and 40 more".
  std::string text() const;

  int world = 0;
  std::vector<Range> ranges;
};

inline auto members(RankSet& of) { return std::tie(of.world, of.ranges); }

}  // namespace mpisim
