#include "experiments/report/page/network_views.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "experiments/report/page/bars.hpp"
#include "experiments/report/page/wording.hpp"
#include "platforms/picture/overview.hpp"

namespace mpisim::report {
namespace {

constexpr std::size_t most_busy_parts = 12;

/// The indices of the highest loads that are not zero.
std::vector<std::uint32_t> highest_of(const std::vector<LinkLoad>& loads) {
  std::vector<std::uint32_t> indices(loads.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::erase_if(indices, [&](std::uint32_t index) { return loads[index].bytes == 0; });
  std::ranges::stable_sort(indices, std::greater{},
                           [&](std::uint32_t index) { return loads[index].busy; });
  indices.resize(std::min(indices.size(), most_busy_parts));
  return indices;
}

std::string link_label(const Topology& topology, LinkId link) {
  const auto [from, to] = topology.ends(link);
  return topology.name(from) + " → " + topology.name(to);
}

/// Tells apart the cables that join the same two ends. Empty for one that is alone.
std::string cable_text(const Topology& topology, LinkId link) {
  const auto [from, to] = topology.ends(link);
  int cables = 0;
  int number = 0;
  for (LinkId other = 0; other < topology.link_count(); ++other) {
    const auto [other_from, other_to] = topology.ends(other);
    if (other_from == from && other_to == to) ++cables;
    if (other == link) number = cables;
  }
  return cables > 1 ? fmt::format(" (cable {} of {})", number, cables) : "";
}

std::string members_text(const Topology& topology, const std::vector<VertexId>& members) {
  if (members.empty()) return "";
  std::string first = topology.name(members.front());
  if (members.size() == 1) return first;
  return fmt::format("{} … {} ({})", first, topology.name(members.back()), members.size());
}

/// The links between two boxes of the picture, or inside one.
struct Bundle {
  std::size_t links = 0;
  Bytes bytes = 0;
  LinkId busiest = 0;
};
using Bundles = std::map<std::pair<std::size_t, std::size_t>, Bundle>;

Bundles bundles_of(const Sketch& sketch, const Topology& topology,
                   const std::vector<LinkLoad>& loads) {
  std::vector<std::size_t> box_of(topology.node_count() + topology.switch_count());
  for (std::size_t box = 0; box < sketch.boxes.size(); ++box) {
    for (const VertexId node : sketch.boxes[box].nodes) box_of[node] = box;
    for (const VertexId each : sketch.boxes[box].switches) box_of[each] = box;
  }
  Bundles bundles;
  for (LinkId link = 0; link < topology.link_count(); ++link) {
    const auto [from, to] = topology.ends(link);
    Bundle& bundle = bundles[std::minmax(box_of[from], box_of[to])];
    if (bundle.links++ == 0 || loads[link].busy > loads[bundle.busiest].busy) bundle.busiest = link;
    bundle.bytes += loads[link].bytes;
  }
  return bundles;
}

}  // namespace

std::vector<LoadedPart> busiest_parts(const RunProfile& profile, const Topology& topology) {
  std::vector<LoadedPart> parts;
  for (const LinkId link : highest_of(profile.links)) {
    const auto [from, to] = topology.ends(link);
    const std::string cable = cable_text(topology, link);
    parts.push_back(
        {link_label(topology, link) + cable,
         fmt::format("the link from {} to {}{}", topology.name(from), topology.name(to), cable),
         profile.links[link]});
  }
  for (const VertexId node : highest_of(profile.node_memories)) {
    const std::string name = topology.name(node);
    parts.push_back({"memory of " + name, "the memory of " + name, profile.node_memories[node]});
  }
  if (profile.storage.bytes > 0) parts.push_back({"storage", "the storage", profile.storage});
  std::ranges::stable_sort(parts, std::greater{},
                           [](const LoadedPart& part) { return part.load.busy; });
  parts.resize(std::min(parts.size(), most_busy_parts));
  return parts;
}

charts::View busiest_view(const std::vector<LoadedPart>& busiest) {
  static constexpr std::array keys{"in_use"};
  Bars bars(Bars::Kind::shares, keys);
  for (const LoadedPart& part : busiest) bars.add(part.label, "in_use", part.load.busy);
  return bars.view("busiest", "The busiest resources",
                   "The share of the run that their bytes take at full speed.");
}

charts::View matrix_view(const TrafficMatrix& matrix, std::size_t ranks) {
  JsonList cells;
  for (const auto& [from, to, traffic] : matrix.cells) {
    cells.add("[{},{},{},{}]", from, to, traffic.messages, traffic.bytes);
  }
  return {.id = "matrix",
          .kind = "matrix",
          .title = "Who sends to whom",
          .subtitle = matrix.ranks_per_block == 1
                          ? "The messages inside collectives count too."
                          : fmt::format("Aggregated: each row and column is {} ranks.",
                                        count_text(matrix.ranks_per_block)),
          .numbers = fmt::format(R"({{"ranks":{},"ranksPerBlock":{},"blocks":{},"cells":{}}})",
                                 ranks, matrix.ranks_per_block, matrix.blocks, cells.json())};
}

charts::View network_view(const RunProfile& profile, const Platform& platform,
                          const Topology& topology) {
  const TopologyShape& shape = platform.network.topology;
  const Overview overview =
      overview_of(topology, shape, platform.clusters.empty() ? shape.kind : TopologyKind::graph);
  const Bundles bundles = bundles_of(overview.sketch, topology, profile.links);
  charts::View view{.id = "network", .kind = "network", .title = "The network", .is_wide = true};
  view.subtitle = overview.is_merged ? "Aggregated: neighbours share a box. " : "";
  view.subtitle += "A line or a box has the colour of its busiest link. Scroll to zoom.";

  const auto add_text = [&](std::string text) {
    view.texts.push_back(std::move(text));
    return view.texts.size() - 1;
  };
  const auto load_json = [&](std::size_t lower, std::size_t higher) -> std::string {
    const auto found = bundles.find({lower, higher});
    if (found == bundles.end()) return "null";
    const Bundle& bundle = found->second;
    return fmt::format("[{},{},{},{}]", bundle.links / 2, bundle.bytes,
                       profile.links[bundle.busiest].busy,
                       add_text(link_label(topology, bundle.busiest)));
  };

  JsonList boxes;
  for (std::size_t index = 0; index < overview.sketch.boxes.size(); ++index) {
    const Sketch::Box& box = overview.sketch.boxes[index];
    boxes.add("[{:.1f},{:.1f},{},{},{}]", box.place->x, -box.place->y,
              add_text(members_text(topology, box.switches)),
              add_text(members_text(topology, box.nodes)), load_json(index, index));
  }
  JsonList lines;
  for (const Sketch::Line& line : overview.sketch.lines) {
    lines.add("[{},{},{},{}]", line.lower, line.higher,
              line.pull ? fmt::format("[{:.1f},{:.1f}]", line.pull->x, -line.pull->y) : "null",
              load_json(line.lower, line.higher));
  }
  view.numbers = fmt::format(R"({{"boxes":{},"lines":{}}})", boxes.json(), lines.json());
  return view;
}

}  // namespace mpisim::report
