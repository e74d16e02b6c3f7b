#include "mpi_frontend/io/type_order.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace mpisim {
namespace {

/// A sequence of runs, as far as what follows it is concerned.
struct Runs {
  Displacement first_start = 0;
  Displacement last_start = 0;
  Displacement end = 0;
  RunOrder order = RunOrder::ascending;

  Runs shifted(Displacement distance) const {
    return {first_start + distance, last_start + distance, end + distance, order};
  }

  Runs followed_by(const Runs& next) const {
    RunOrder joint = next.first_start < end ? RunOrder::overlapping : RunOrder::ascending;
    if (next.first_start < last_start) joint = RunOrder::descending;
    return {first_start, next.last_start, std::max(end, next.end),
            std::max({order, joint, next.order})};
  }

  Runs repeated(Count count, Displacement stride) const {
    if (count == 1) return *this;
    Runs all = followed_by(shifted((count - 1) * stride));
    all.order = followed_by(shifted(stride)).order;
    return all;
  }
};

class RunSurvey {
 public:
  Runs of(const Datatype& type, Count count) {
    if (!type.is_contiguous(count)) return of_element(type).repeated(count, type.extent());
    const Displacement start = type.true_lower_bound();
    return {start, start, start + count * static_cast<Displacement>(type.size())};
  }

 private:
  Runs of_element(const Datatype& type) {
    if (type.is_contiguous(1)) return of(type, 1);
    if (const auto known = known_.find(&type); known != known_.end()) return known->second;
    const auto& [blocks, repetitions, stride] = type.layout();
    std::optional<Runs> list;
    for (const Block& block : blocks) {
      const Runs runs = of(*block.type, block.count).shifted(block.displacement);
      list = list ? list->followed_by(runs) : runs;
    }
    return known_[&type] = list.value_or(Runs()).repeated(repetitions, stride);
  }

  std::unordered_map<const Datatype*, Runs> known_;
};

}  // namespace

RunOrder run_order(const Datatype& type) { return RunSurvey().of(type, 1).order; }

}  // namespace mpisim
