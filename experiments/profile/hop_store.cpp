#include "experiments/profile/hop_store.hpp"

#include <bit>

namespace mpisim {

using Segment = CriticalPath::Segment;

void HopStore::make_room(const std::vector<Chain*>& chains, std::size_t ranks) {
  constexpr std::size_t hops_per_rank = 64;
  constexpr std::size_t most_for_many_hops = 1 << 20;
  capacity_ =
      std::max({capacity_, std::min(hops_per_rank * ranks, most_for_many_hops), 4 * chains.size()});
  const Time latest = hops_.back().arrived;
  sweep(chains);
  while (hops_.size() > capacity_ / 2) {
    const std::size_t ticks = std::max<std::size_t>(1, capacity_ / 4 / ranks);
    const int enough = static_cast<int>(std::bit_width(latest.count() / ticks));
    tick_bits_ = std::max(tick_bits_ + 1, enough);
    sweep(chains);
  }
}

// A hop comes after the one that it points to, so each pass is one loop.
void HopStore::sweep(const std::vector<Chain*>& chains) {
  std::vector<bool> is_used(hops_.size());
  for (const Chain* chain : chains) is_used[chain->last_hop] = true;
  for (std::size_t index = hops_.size() - 1; index > 0; --index) {
    if (is_used[index]) is_used[hops_[index].previous] = true;
  }
  std::vector<std::uint32_t> moved_to(hops_.size());
  std::uint32_t kept = 1;
  for (std::size_t index = 1; index < hops_.size(); ++index) {
    if (!is_used[index]) continue;
    Hop hop = hops_[index];
    hop.previous = moved_to[hop.previous];
    moved_to[index] = is_sampled(hop) ? kept : hop.previous;
    if (is_sampled(hop)) hops_[kept++] = hop;
  }
  hops_.resize(kept);
  for (Chain* chain : chains) chain->last_hop = moved_to[chain->last_hop];
}

std::vector<Segment> HopStore::segments_of(const Chain& chain, int rank) const {
  std::vector<Segment> segments;
  const auto add_before = [&](const Segment& segment) {
    const bool is_instant_hop =
        segment.kind == Segment::Kind::message && segment.from != segment.to;
    if (segment.end > segment.start || is_instant_hop) segments.push_back(segment);
  };
  Hop hop{chain.on_rank_since, chain.end, chain.end, rank, rank, chain.last_hop};
  for (bool is_first = false; !is_first; hop = hops_[hop.previous]) {
    is_first = hop.previous == 0;
    const Hop& before = hops_[hop.previous];
    add_before({Segment::Kind::message, hop.from, hop.to, hop.sent, hop.arrived});
    add_before({Segment::Kind::rank, hop.from, hop.from, hop.began, hop.sent});
    add_before({Segment::Kind::skipped, is_first ? hop.from : before.to, hop.from, before.arrived,
                hop.began});
  }
  std::ranges::reverse(segments);
  return segments;
}

void thin_out(std::vector<Segment>& segments, std::size_t most) {
  if (segments.size() <= most) return;
  // Of each run the first two stay, which are usually a rank's stay and its message.
  constexpr std::size_t kept = 2;
  const std::size_t run = (kept + 1) * segments.size() / most + 1;
  std::vector<Segment> fewer;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    if (index % run <= kept) {
      fewer.push_back(segment);
      continue;
    }
    fewer.back().kind = Segment::Kind::skipped;
    fewer.back().to = segment.to;
    fewer.back().end = segment.end;
  }
  segments = std::move(fewer);
}

}  // namespace mpisim
