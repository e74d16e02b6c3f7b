#pragma once

#include <algorithm>
#include <functional>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// Finds the runs of bytes that hold a stretch of packed data, and joins those that touch.
template <class Visitor>
class RunWalker {
 public:
  RunWalker(Bytes length, Visitor& visit) : remaining_(length), visit_(visit) {}

  void walk(const Datatype& type, Bytes position) {
    const Count count = (position + remaining_ - 1) / type.size() + 1;
    walk_block({0, count, &type}, 0, position);
    visit_(run_start_, run_length_);
  }

 private:
  void add_run(Displacement start, Bytes length) {
    length = std::min(length, remaining_);
    remaining_ -= length;
    if (start != run_start_ + static_cast<Displacement>(run_length_)) {
      if (run_length_ > 0) visit_(run_start_, run_length_);
      run_start_ = start;
      run_length_ = 0;
    }
    run_length_ += length;
  }

  void add_runs(Displacement start, Bytes length, Count count, Displacement stride, Bytes skip) {
    Count i = skip / length;
    add_run(start + i * stride + static_cast<Displacement>(skip % length), length - skip % length);
    for (++i; i < count && remaining_ > 0; ++i) add_run(start + i * stride, length);
  }

  /// Both walks leave out the first `skip` bytes of data, which are fewer than all.
  void walk_block(const Block& block, Displacement origin, Bytes skip) {
    const Datatype& type = *block.type;
    origin += block.displacement;
    const Displacement start = origin + type.true_lower_bound();
    if (type.is_contiguous(block.count)) {
      add_run(start + static_cast<Displacement>(skip), block.count * type.size() - skip);
    } else if (type.is_contiguous(1)) {
      add_runs(start, type.size(), block.count, type.extent(), skip);
    } else {
      for (Count i = skip / type.size(); i < block.count && remaining_ > 0; ++i) {
        walk_element(type, origin + i * type.extent(), std::exchange(skip, 0) % type.size());
      }
    }
  }

  void walk_element(const Datatype& type, Displacement origin, Bytes skip) {
    const auto& [blocks, repetitions, stride] = type.layout();
    const Bytes list_size = type.size() / repetitions;
    if (const Block& only = blocks[0]; blocks.size() == 1 && only.type->is_contiguous(only.count)) {
      const Displacement start = origin + only.displacement + only.type->true_lower_bound();
      add_runs(start, list_size, repetitions, stride, skip);
      return;
    }
    for (Count i = skip / list_size; i < repetitions && remaining_ > 0; ++i) {
      auto block = blocks.begin();
      if (skip > 0) {
        skip %= list_size;
        const auto starts_by = [&](const Block& other) { return other.position <= skip; };
        block = std::partition_point(blocks.begin(), blocks.end(), starts_by) - 1;
        skip -= block->position;
      }
      for (; block != blocks.end() && remaining_ > 0; ++block) {
        walk_block(*block, origin + i * stride, std::exchange(skip, 0));
      }
    }
  }

  Bytes remaining_;
  Visitor& visit_;
  Displacement run_start_ = 0;
  Bytes run_length_ = 0;
};

/// Calls `visit(offset, length)` for each run that holds the packed bytes from `position` to
/// `position + length`, in packed order. The type repeats without end, as in a file view. Finding
/// the start costs no walk over what lies before it.
template <class Visitor>
void for_each_run(const Datatype& type, Bytes position, Bytes length, Visitor visit) {
  if (length > 0 && type.size() > 0) RunWalker<Visitor>(length, visit).walk(type, position);
}

/// Calls `visit` with the basic elements of `count` elements of `type`, in packed order. Pair types
/// are taken apart.
void for_each_basic_block(const Datatype& type, Count count,
                          const std::function<void(const Block&)>& visit);

}  // namespace mpisim
