#include "experiments/profile/timeline_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mpisim {
namespace {

constexpr int most_detailed_lanes = 256;
constexpr int fewest_detailed_lanes = 16;
constexpr std::size_t most_intervals = 40'000;
constexpr std::size_t most_arrows = 20'000;

void add_seconds(ActivitySeconds& sum, const ActivitySeconds& more) {
  for (std::size_t index = 0; index < sum.values.size(); ++index) {
    sum.values[index] += more.values[index];
  }
}

}  // namespace

void OverviewBuilder::add_rank() {
  if (static_cast<std::size_t>(ranks_ >> rank_bits_) == most_lanes) {
    for (std::size_t lane = 0; lane < most_lanes / 2; ++lane) {
      lanes_[lane] = lanes_[2 * lane];
      for (std::size_t bin = 0; bin < bins_per_lane; ++bin) {
        add_seconds(lanes_[lane][bin], lanes_[2 * lane + 1][bin]);
      }
    }
    lanes_.resize(most_lanes / 2);
    ++rank_bits_;
  }
  lanes_.resize((ranks_++ >> rank_bits_) + 1);
}

void OverviewBuilder::widen_to(Time end) {
  int more_bits = 0;
  while (bin_at(end) >> more_bits >= bins_per_lane) ++more_bits;
  time_bits_ += more_bits;
  for (Bins& bins : lanes_) {
    for (std::size_t bin = 1; bin < bins_per_lane; ++bin) {
      const ActivitySeconds moved = std::exchange(bins[bin], {});
      add_seconds(bins[bin >> more_bits], moved);
    }
  }
}

void OverviewBuilder::add(int rank, const Interval& interval) {
  if (bin_at(interval.end) >= bins_per_lane) widen_to(interval.end);
  Bins& bins = lanes_[rank >> rank_bits_];
  for (Time start = interval.start; start < interval.end;) {
    const std::size_t bin = bin_at(start);
    const Time end = std::min(interval.end, Time((bin + 1) << time_bits_));
    bins[bin][interval.activity] += quick_seconds(end - start);
    start = end;
  }
}

void OverviewBuilder::finish(Time length, RunTimeline& timeline) {
  widen_to(length);
  timeline.bin_width = Time(std::int64_t{1} << time_bits_);
  const int ranks_per_lane = 1 << rank_bits_;
  int first = 0;
  timeline.overview.reserve(lanes_.size());
  for (const Bins& bins : lanes_) {
    timeline.overview.push_back({first,
                                 std::min(ranks_per_lane, ranks_ - first),
                                 {bins.begin(), bins.begin() + bin_at(length) + 1}});
    first += ranks_per_lane;
  }
}

void TimelineBuilder::add_rank() {
  overview_.add_rank();
  if (lane_count() == most_detailed_lanes) is_complete_ = false;
  if (!is_complete_) return;
  const int rank = lane_count();
  timeline_.lanes.push_back({.name = fmt::format("rank {}", rank), .rank = rank});
}

void TimelineBuilder::keep(int rank, const Interval& interval) {
  timeline_.lanes[rank].intervals.push_back(interval);
  if (++intervals_ > most_intervals) shrink();
}

void TimelineBuilder::keep(const Arrow& arrow) {
  timeline_.arrows.push_back(arrow);
  if (timeline_.arrows.size() > most_arrows) shrink();
}

void TimelineBuilder::shrink() {
  is_complete_ = false;
  if (lane_count() > fewest_detailed_lanes) {
    timeline_.lanes.resize(std::max(fewest_detailed_lanes, lane_count() / 4));
  } else {
    // Half of what is too many, since some ranks have yet to tell of that time.
    std::vector<Time> starts;
    if (intervals_ > most_intervals) {
      for (const Lane& lane : timeline_.lanes) {
        for (const Interval& interval : lane.intervals) starts.push_back(interval.start);
      }
    } else {
      for (const Arrow& arrow : timeline_.arrows) starts.push_back(arrow.sent);
    }
    const auto middle = starts.begin() + std::ssize(starts) / 2;
    std::ranges::nth_element(starts, middle);
    detail_until_ = *middle;
  }
  intervals_ = 0;
  for (Lane& lane : timeline_.lanes) {
    std::erase_if(lane.intervals,
                  [&](const Interval& each) { return each.start >= detail_until_; });
    intervals_ += lane.intervals.size();
  }
  std::erase_if(timeline_.arrows, [&](const Arrow& arrow) { return !is_in_detail(arrow); });
}

void TimelineBuilder::finish(RunProfile& profile) {
  const Time length = profile.job.totals.simulated;
  timeline_.detail_until = std::min(detail_until_, length);
  if (!is_complete_) {
    overview_.finish(length, timeline_);
    const int block = timeline_.overview.front().ranks;
    const bool has_all_ranks = timeline_.lanes.size() == profile.ranks.size();
    profile.aggregations.push_back(fmt::format(
        "The timeline sums {} over steps of {}. Single calls and messages are kept for {}{}.",
        block == 1 ? "each rank's time" : fmt::format("blocks of {} ranks", block),
        format_time(timeline_.bin_width),
        has_all_ranks ? "all ranks" : fmt::format("ranks 0 to {}", lane_count() - 1),
        detail_until_ < length ? " until " + format_time(detail_until_) : ""));
  }
  profile.timeline = std::move(timeline_);
}

}  // namespace mpisim
