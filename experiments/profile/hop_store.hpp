#pragma once

#include <vector>

#include "experiments/profile/chain.hpp"

namespace mpisim {

/// Remembers which way chains went, as a tree of hops that point back to earlier ones.
///
/// When it is full it drops the hops that no chain leads back to. If too many are left, it keeps
/// from then on only those that span a tick of a coarser and coarser clock: an even sample.
class HopStore {
 public:
  /// A chain's stay on one rank, and its way to the next.
  struct Hop {
    Time began{};
    Time sent{};
    Time arrived{};
    int from = 0;
    int to = 0;
    std::uint32_t previous = 0;
  };

  /// `chain` has been on rank `from` until `sent`, and is now on rank `to`.
  void add(Chain& chain, int from, Time sent, int to) {
    const Hop hop{chain.on_rank_since, sent, chain.end, from, to, chain.last_hop};
    chain.on_rank_since = chain.end;
    if (!is_sampled(hop)) return;
    chain.last_hop = static_cast<std::uint32_t>(hops_.size());
    hops_.push_back(hop);
  }

  bool is_full() const { return hops_.size() >= capacity_; }
  /// Needs every chain that is still in use.
  void make_room(const std::vector<Chain*>& chains, std::size_t ranks);

  /// Of a chain that is now on `rank`. They leave no gap.
  std::vector<CriticalPath::Segment> segments_of(const Chain& chain, int rank) const;

 private:
  static constexpr std::size_t least_capacity = 1 << 17;
  static constexpr int every_hop = -1;

  bool is_sampled(const Hop& hop) const {
    return tick_bits_ == every_hop ||
           hop.began.count() >> tick_bits_ != hop.arrived.count() >> tick_bits_;
  }
  void sweep(const std::vector<Chain*>& chains);

  std::vector<Hop> hops_{Hop{}};  ///< The first stands for none.
  std::size_t capacity_ = least_capacity;
  int tick_bits_ = every_hop;  ///< A tick is 2 to this power, in picoseconds.
};

/// Joins runs of segments into skipped ones, until some `most` are left.
void thin_out(std::vector<CriticalPath::Segment>& segments, std::size_t most);

}  // namespace mpisim
