#include "experiments/report/page/timeline_view.hpp"

#include <cmath>

#include "experiments/report/page/json_list.hpp"
#include "experiments/report/page/wording.hpp"

// Times are in picoseconds. The texts are each site's call and place, and then the lanes' names.

namespace mpisim::report {
namespace {

std::string lanes_json(const RunProfile& profile) {
  JsonList lanes;
  for (const Lane& lane : profile.timeline.lanes) {
    JsonList intervals;
    for (const auto& [start, end, activity, site, calls] : lane.intervals) {
      intervals.add("[{},{},{},{},{}]", start.count(), (end - start).count(),
                    static_cast<int>(activity), site, calls);
    }
    const RankProfile& rank = profile.ranks[lane.rank];
    lanes.add("[{},{},{}]", rank.node, rank.stuck_in, intervals.json());
  }
  return lanes.json();
}

std::string arrows_json(const RunTimeline& timeline) {
  JsonList arrows;
  for (const auto& [from, to, sent, arrived, bytes, kind, tag] : timeline.arrows) {
    arrows.add("[{},{},{},{},{},{},{}]", from, to, sent.count(), (arrived - sent).count(), bytes,
               static_cast<int>(kind), tag);
  }
  return arrows.json();
}

/// A bin holds each activity's share of it, in thousandths.
std::string overview_json(const RunTimeline& timeline) {
  JsonList lanes;
  for (const OverviewLane& lane : timeline.overview) {
    const double whole = to_seconds(timeline.bin_width) * lane.ranks;
    JsonList bins;
    for (const ActivitySeconds& bin : lane.bins) {
      std::array<int, activity_keys.size()> shares{};
      for (std::size_t part = 0; part < shares.size() && whole > 0; ++part) {
        shares[part] = static_cast<int>(std::lround(1000 * bin.values[part] / whole));
      }
      bins.add("[{}]", fmt::join(shares, ","));
    }
    lanes.add("[{},{},{}]", lane.first_rank, lane.ranks, bins.json());
  }
  return lanes.json();
}

std::string path_json(const CriticalPath& path) {
  JsonList segments;
  for (const auto& [kind, from, to, start, end] : path.segments) {
    segments.add("[{},{},{},{},{}]", from, to, start.count(), (end - start).count(),
                 kind == CriticalPath::Segment::Kind::skipped);
  }
  return segments.json();
}

}  // namespace

charts::View timeline_view(const RunProfile& profile) {
  const RunTimeline& timeline = profile.timeline;
  charts::View view{.id = "timeline",
                    .kind = "timeline",
                    .title = "Timeline",
                    .subtitle =
                        "Scroll to zoom, drag to move, and point for details. Scroll on "
                        "the ranks' names to see fewer of them.",
                    .is_wide = true};
  for (const SiteProfile& site : profile.sites) {
    view.texts.push_back(site.call);
    view.texts.push_back(place_text(site));
  }
  for (const Lane& lane : timeline.lanes) view.texts.push_back(lane.name);
  view.numbers =
      fmt::format(R"({{"activities":["{}"],"kinds":["{}"],"sites":{},"length":{},"detailUntil":{},)"
                  R"("binWidth":{},"lanes":{},"arrows":{},"overview":{},"path":{}}})",
                  fmt::join(activity_keys, R"(",")"), fmt::join(message_kind_keys, R"(",")"),
                  profile.sites.size(), profile.job.totals.simulated.count(),
                  timeline.detail_until.count(), timeline.bin_width.count(), lanes_json(profile),
                  arrows_json(timeline), overview_json(timeline), path_json(profile.critical_path));
  return view;
}

}  // namespace mpisim::report
