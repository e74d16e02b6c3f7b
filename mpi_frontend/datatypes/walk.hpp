#pragma once

#include <algorithm>
#include <functional>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// Finds the runs of bytes that hold a stretch of packed data, and joins those that touch.
/// The visitor gets a run's offset and length, and how many bytes the earlier runs hold.
template <class Visitor>
class RunWalker {
 public:
  RunWalker(Bytes length, Visitor visit) : remaining_(length), visit_(visit) {}

  void walk(const Datatype& type, Bytes position) {
    if (remaining_ == 0 || type.size() == 0) return;
    const Count count = (position + remaining_ - 1) / type.size() + 1;
    walk_block({0, count, &type}, 0, position);
    end_run();
  }

 private:
  [[gnu::always_inline]] void end_run() {
    if (run_length_ == 0) return;
    const Bytes length = std::exchange(run_length_, 0);
    visit_(run_start_, length, std::exchange(visited_, visited_ + length));
  }

  [[gnu::always_inline]] void add_run(Displacement start, Bytes length) {
    length = std::min(length, remaining_);
    remaining_ -= length;
    if (start != run_start_ + static_cast<Displacement>(run_length_)) {
      end_run();
      run_start_ = start;
    }
    run_length_ += length;
  }

  /// The runs do not touch each other, so only the first and the last can join another.
  void add_runs(Displacement start, Bytes length, Count count, Displacement stride, Bytes skip) {
    const auto [first, into_first] = divide(skip, length);
    start += first * stride;
    add_run(start + static_cast<Displacement>(into_first), length - into_first);
    Count later = count - first - 1;
    if (later * length > remaining_) later = (remaining_ + length - 1) / length;
    if (later == 0) return;
    end_run();
    // Copies stay in registers. Members would be loaded anew after each write of bytes.
    const Visitor visit = visit_;
    const Bytes visited = std::exchange(visited_, visited_ + (later - 1) * length);
    for (Count i = 1; i < later; ++i) visit(start + i * stride, length, visited + (i - 1) * length);
    remaining_ -= (later - 1) * length;
    add_run(start + later * stride, length);
  }

  /// Division is slow, and there is seldom anything to skip.
  static std::pair<Count, Bytes> divide(Bytes skip, Bytes unit) {
    if (skip < unit) return {0, skip};
    return {skip / unit, skip % unit};
  }

  /// The walks leave out the first `skip` bytes of data, which are fewer than all.
  [[gnu::always_inline]] void walk_block(const Block& block, Displacement origin, Bytes skip) {
    const Datatype& type = *block.type;
    origin += block.displacement;
    if (type.is_contiguous(block.count)) {
      const Displacement start = origin + type.true_lower_bound();
      add_run(start + static_cast<Displacement>(skip), block.count * type.size() - skip);
    } else {
      walk_elements(type, block.count, origin, skip);
    }
  }

  void walk_elements(const Datatype& type, Count count, Displacement origin, Bytes skip) {
    if (type.is_contiguous(1)) {
      return add_runs(origin + type.true_lower_bound(), type.size(), count, type.extent(), skip);
    }
    auto [i, into_element] = divide(skip, type.size());
    for (; i < count && remaining_ > 0; ++i) {
      walk_layout(type.layout(), origin + i * type.extent(), std::exchange(into_element, 0));
    }
  }

  void walk_layout(const Layout& layout, Displacement origin, Bytes skip) {
    const auto [blocks, repetitions, stride] = layout;
    const Block& last = blocks.back();
    const Bytes list_size = last.position + last.count * last.type->size();
    if (blocks.size() == 1 && last.type->is_contiguous(last.count)) {
      const Displacement start = origin + last.displacement + last.type->true_lower_bound();
      return add_runs(start, list_size, repetitions, stride, skip);
    }
    auto [i, into_list] = divide(skip, list_size);
    for (; i < repetitions && remaining_ > 0; ++i) {
      walk_list(blocks, origin + i * stride, std::exchange(into_list, 0));
    }
  }

  void walk_list(std::span<const Block> blocks, Displacement origin, Bytes skip) {
    auto block = blocks.begin();
    if (skip > 0) {
      const auto starts_by = [&](const Block& other) { return other.position <= skip; };
      block = std::partition_point(blocks.begin(), blocks.end(), starts_by) - 1;
      skip -= block->position;
    }
    for (; block != blocks.end() && remaining_ > 0; ++block) {
      walk_block(*block, origin, std::exchange(skip, 0));
    }
  }

  Bytes remaining_;
  Visitor visit_;
  Bytes visited_ = 0;
  Displacement run_start_ = 0;
  Bytes run_length_ = 0;
};

/// Calls `visit(offset, length)` for each run that holds the packed bytes from `position` to
/// `position + length`, in packed order. The type repeats without end, as in a file view. Finding
/// the start costs no walk over what lies before it.
template <class Visitor>
void for_each_run(const Datatype& type, Bytes position, Bytes length, Visitor visit) {
  RunWalker(length, [&](Displacement offset, Bytes size, Bytes) {
    visit(offset, size);
  }).walk(type, position);
}

/// Calls `visit` with the basic elements of `count` elements of `type`, in packed order. Pair types
/// are taken apart.
void for_each_basic_block(const Datatype& type, Count count,
                          const std::function<void(const Block&)>& visit);

}  // namespace mpisim
