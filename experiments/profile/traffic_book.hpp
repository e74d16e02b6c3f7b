#pragma once

#include "experiments/profile/flight.hpp"
#include "experiments/report/run_profile.hpp"
#include "simulator/recording/event_bodies.hpp"

namespace mpisim {

/// Adds up messages by pair of ranks, and bytes by link.
class TrafficBook {
 public:
  void describe(recording::Network network);
  void add_rank();

  void count(const Flight& message);
  /// `resources` is what follows a Passed.
  void load(recording::Body resources, Bytes bytes);

  /// Needs the profile's length.
  void finish(RunProfile& profile) const;

 private:
  static constexpr int most_blocks = 128;

  Traffic& cell(int from, int to) { return matrix_[from * most_blocks + to]; }
  LinkLoad load_of(std::size_t resource, Time length) const;
  void finish_matrix(RunProfile& profile) const;

  int ranks_ = 0;
  int block_bits_ = 0;  ///< A block has 2 to this power of ranks.
  std::vector<Traffic> matrix_ = std::vector<Traffic>(std::size_t{most_blocks} * most_blocks);

  recording::Network network_;
  std::vector<Bytes> bytes_by_resource_;
};

}  // namespace mpisim
