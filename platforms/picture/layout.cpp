#include "platforms/picture/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace mpisim {
namespace {

constexpr double box_width = 78;  // With some room beside it.
constexpr double box_height = 48;

Spot between(Spot one, Spot other) { return {(one.x + other.x) / 2, (one.y + other.y) / 2}; }

/// How far apart neighbours are along each dimension. The first two lead right and down, the third
/// leads into the page, and further ones repeat the whole picture.
std::vector<Spot> steps_of(const std::vector<int>& sizes) {
  constexpr Spot inwards{box_width, box_height};
  const int depth = sizes.size() > 2 ? sizes[2] : 1;
  const Spot cell{inwards.x * (depth + 0.5), inwards.y * (depth + 1)};
  std::vector<Spot> steps{{cell.x, 0}, {0, -cell.y}, inwards};
  Spot whole{cell.x * sizes[0], sizes.size() > 1 ? cell.y * sizes[1] : cell.y};
  for (std::size_t dimension = 3; dimension < sizes.size(); ++dimension) {
    const bool goes_right = dimension % 2 == 1;
    double& extent = goes_right ? whole.x : whole.y;
    extent += box_width;
    steps.push_back(goes_right ? Spot{extent, 0} : Spot{0, -extent});
    extent *= sizes[dimension];
  }
  return steps;
}

}  // namespace

void lay_out_in_rows(Sketch& sketch) {
  std::map<int, std::vector<Sketch::Box*>> rows;
  std::size_t widest = 0;
  for (Sketch::Box& box : sketch.boxes) {
    rows[box.height].push_back(&box);
    widest = std::max(widest, rows[box.height].size());
  }
  const double width = box_width * static_cast<double>(widest);
  const double rise = std::max(100.0, width / 6);
  const double first_rise = rows[0].size() == rows[1].size() ? 80 : 100;
  for (const auto& [height, row] : rows) {
    const double step = width / static_cast<double>(row.size());
    Spot place{step / 2, height == 0 ? 0 : first_rise + rise * (height - 1)};
    for (Sketch::Box* box : row) {
      box->place = place;
      place.x += step;
    }
  }
}

void lay_out_as_grid(Sketch& sketch, std::vector<int> sizes) {
  std::erase(sizes, 1);
  if (sizes.empty()) sizes.push_back(1);
  const std::vector<Spot> steps = steps_of(sizes);
  for (std::size_t box = 0; box < sketch.boxes.size(); ++box) {
    Spot& place = sketch.boxes[box].place.emplace();
    for (std::size_t dimension = 0, rest = box; rest > 0; rest /= sizes[dimension++]) {
      const auto position = static_cast<double>(rest % sizes[dimension]);
      place = {place.x + steps[dimension].x * position, place.y + steps[dimension].y * position};
    }
  }
  for (Sketch::Line& line : sketch.lines) {
    std::size_t dimension = 0;
    std::size_t apart = line.higher - line.lower;
    while (apart % sizes[dimension] == 0) apart /= sizes[dimension++];
    line.colour = static_cast<int>(dimension) + 1;
    if (apart == 1 && dimension < 3) continue;
    // A straight line would run through the boxes between its ends.
    const Spot step = steps[dimension];
    const double aside =
        (step.x == 0 ? 1.3 * box_width : 1.3 * box_height) / std::hypot(step.x, step.y);
    const Spot middle = between(*sketch.boxes[line.lower].place, *sketch.boxes[line.higher].place);
    line.pull = {middle.x - step.y * aside, middle.y + step.x * aside};
  }
}

void lay_out_on_circle(Sketch& sketch, int switches_per_group) {
  const auto group_of = [&](std::size_t box) { return box / switches_per_group; };
  // One place after each group stays empty.
  const auto places = static_cast<double>(sketch.boxes.size() + group_of(sketch.boxes.size()));
  const double radius = std::max(box_width, places * 1.25 * box_width / (2 * std::numbers::pi));
  for (std::size_t box = 0; box < sketch.boxes.size(); ++box) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(box + group_of(box)) / places;
    sketch.boxes[box].place = {radius * std::sin(angle), radius * std::cos(angle)};
  }
  for (Sketch::Line& line : sketch.lines) {
    const bool is_local = group_of(line.lower) == group_of(line.higher);
    line.colour = is_local ? 1 : 2;
    const Spot middle = between(*sketch.boxes[line.lower].place, *sketch.boxes[line.higher].place);
    const auto apart = static_cast<double>(line.higher - line.lower);
    if (!is_local) {
      line.pull = {middle.x * 0.6, middle.y * 0.6};
    } else if (apart > 1 && group_of(sketch.boxes.size()) > 2) {
      const double outwards = (radius + box_width * apart * 0.6) / std::hypot(middle.x, middle.y);
      line.pull = {middle.x * outwards, middle.y * outwards};
    }
  }
}

}  // namespace mpisim
