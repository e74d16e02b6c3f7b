#include "platforms/picture/overview.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "platforms/picture/layout.hpp"
#include "platforms/topology/dragonfly.hpp"
#include "platforms/topology/grid.hpp"

namespace mpisim {
namespace {

constexpr std::size_t most_in_low_row = 64;  // The nodes, and their switches.
constexpr std::size_t most_in_high_row = 32;
constexpr std::size_t most_on_circle = 96;
constexpr int most_in_grid = 256;
constexpr int most_along_dimension = 16;

std::size_t divided_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

/// Box b of `sketch` becomes part of box `targets[b]`.
Overview merged(const Sketch& sketch, const std::vector<std::size_t>& targets) {
  Overview overview{{sketch.detail}};
  std::vector<Sketch::Box>& boxes = overview.sketch.boxes;
  boxes.resize(std::ranges::max(targets) + 1);
  overview.is_merged = boxes.size() < sketch.boxes.size();
  for (std::size_t box = 0; box < targets.size(); ++box) {
    const Sketch::Box& part = sketch.boxes[box];
    Sketch::Box& whole = boxes[targets[box]];
    whole.nodes.insert(whole.nodes.end(), part.nodes.begin(), part.nodes.end());
    whole.switches.insert(whole.switches.end(), part.switches.begin(), part.switches.end());
    whole.height = part.height;
  }

  std::vector<Sketch::Line>& lines = overview.sketch.lines;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> line_between;
  for (const Sketch::Line& part : sketch.lines) {
    const auto [lower, higher] = std::minmax(targets[part.lower], targets[part.higher]);
    if (lower == higher) continue;
    const auto [found, is_new] = line_between.try_emplace({lower, higher}, lines.size());
    if (is_new) lines.push_back({lower, higher, part.link});
    lines[found->second].cables += part.cables;
  }
  return overview;
}

/// Leaves room to see the nodes' cables, and bends lines that would run along a row.
void spread_rows(Sketch& sketch) {
  double width = 0;
  for (const Sketch::Box& box : sketch.boxes) width = std::max(width, box.place->x);
  const double rise = std::max(90.0, width / (3 + 2 * sketch.boxes.back().height));
  for (Sketch::Box& box : sketch.boxes) box.place->y = rise * box.height;
  for (Sketch::Line& line : sketch.lines) {
    const Spot one = *sketch.boxes[line.lower].place;
    const Spot other = *sketch.boxes[line.higher].place;
    if (sketch.boxes[line.lower].height != sketch.boxes[line.higher].height) continue;
    line.pull = {(one.x + other.x) / 2, one.y + 0.4 * std::abs(other.x - one.x)};
  }
}

/// Neighbours in a row that is too long share a box.
Overview overview_in_rows(const Topology& topology) {
  const bool shows_nodes =
      std::cmp_less_equal(topology.node_count(), most_in_low_row) || topology.switch_count() <= 1;
  const Sketch sketch = sketch_of(
      topology, shows_nodes ? Sketch::Detail::every_vertex : Sketch::Detail::nodes_by_switch);
  std::map<int, std::vector<std::size_t>> rows;
  for (std::size_t box = 0; box < sketch.boxes.size(); ++box) {
    rows[sketch.boxes[box].height].push_back(box);
  }
  std::vector<std::size_t> targets(sketch.boxes.size());
  std::size_t first = 0;
  for (const auto& [height, row] : rows) {
    const std::size_t run = divided_up(row.size(), height < 2 ? most_in_low_row : most_in_high_row);
    for (std::size_t place = 0; place < row.size(); ++place) {
      targets[row[place]] = first + place / run;
    }
    first += divided_up(row.size(), run);
  }
  Overview overview = merged(sketch, targets);
  lay_out_in_rows(overview.sketch);
  spread_rows(overview.sketch);
  return overview;
}

/// A large grid is made coarser along its first dimensions, and seen along the others.
Overview overview_as_grid(const Topology& topology, const std::vector<int>& sizes) {
  const Sketch sketch = sketch_of(topology, Sketch::Detail::nodes_in_switch);
  std::vector<int> shown = sizes;
  if (topology.switch_count() > most_in_grid) {
    int room = most_in_grid;
    for (int& size : shown) {
      size = std::min({size, most_along_dimension, room});
      room /= size;
    }
  }
  std::vector<std::size_t> targets(sketch.boxes.size());
  for (std::size_t box = 0; box < targets.size(); ++box) {
    std::size_t stride = 1;
    for (std::size_t dimension = 0, rest = box; rest > 0; rest /= sizes[dimension++]) {
      targets[box] += stride * (rest % sizes[dimension] * shown[dimension] / sizes[dimension]);
      stride *= shown[dimension];
    }
  }
  Overview overview = merged(sketch, targets);
  lay_out_as_grid(overview.sketch, shown);
  return overview;
}

/// In a large dragonfly, a box is one whole group or several.
Overview overview_on_circle(const Topology& topology, int switches_per_group) {
  const Sketch sketch = sketch_of(topology, Sketch::Detail::nodes_in_switch);
  const std::size_t switches = sketch.boxes.size();
  const std::size_t groups_per_box = divided_up(switches / switches_per_group, most_on_circle / 2);
  const std::size_t run = switches <= most_on_circle ? 1 : groups_per_box * switches_per_group;
  std::vector<std::size_t> targets(switches);
  for (std::size_t box = 0; box < switches; ++box) targets[box] = box / run;
  Overview overview = merged(sketch, targets);
  lay_out_on_circle(overview.sketch, run == 1 ? switches_per_group : 1);
  return overview;
}

}  // namespace

Overview overview_of(const Topology& topology, const TopologyShape& shape, TopologyKind kind) {
  using enum TopologyKind;
  const int nodes = topology.node_count();
  if (kind == dragonfly) {
    return overview_on_circle(topology, dragonfly_sizes(shape, nodes).switches_per_group);
  }
  if (kind == torus || kind == mesh || kind == hypercube) {
    return overview_as_grid(topology, grid_sizes(shape, nodes));
  }
  return overview_in_rows(topology);
}

}  // namespace mpisim
