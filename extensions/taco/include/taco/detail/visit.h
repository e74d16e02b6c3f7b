#pragma once

#include <memory>
#include <vector>

#include "taco/detail/seats.h"
#include "taco/future.h"

// How every collective operation spreads. A Visitor has:
//   Partial                        what a subtree yields; its default value stands for nothing
//   Partial at(const Seat&)        the operation on one member
//   void join(Partial&, Partial)   adds the next successor's part

namespace taco::detail {

/// A member's own part and its successors'. It needs no stack while it waits, so a tree may be of
/// any depth.
template <class Visitor>
class Subtree {
 public:
  using Partial = typename Visitor::Partial;

  Subtree(Caller caller, Visitor visitor, std::size_t successors)
      : caller_(caller), visitor_(std::move(visitor)), parts_(successors + 1) {}

  const Visitor& visitor() const { return visitor_; }

  void take_own_part(Seat& seat) {
    std::optional<Failure> earlier = std::exchange(seat.untold_failure, std::nullopt);
    parts_.front().take_from([&] { return visitor_.at(seat); });
    if (earlier) parts_.front().failure = std::move(earlier);
    count_part();
  }

  void take_part_of(std::size_t successor, Reader& content) {
    parts_[successor + 1].read(content);
    count_part();
  }

 private:
  /// Joins only when all are there, and in their order, so that timing decides nothing.
  void count_part() {
    if (++parts_taken_ < parts_.size()) return;
    for (const Answer<Partial>& part : parts_) {
      if (part.failure) return node().refuse(caller_, *part.failure);
    }
    try {
      Partial& whole = *parts_.front().value;
      for (std::size_t next = 1; next < parts_.size(); ++next) {
        visitor_.join(whole, std::move(*parts_[next].value));
      }
      node().answer(caller_, whole);
    } catch (...) {
      node().refuse(caller_, current_failure());
    }
  }

  Caller caller_;
  Visitor visitor_;
  std::vector<Answer<Partial>> parts_;
  std::size_t parts_taken_ = 0;
};

/// For the operations that wait.
template <class Visitor>
void visit(Caller caller, Reader& content) {
  const auto group = content.read<GroupId>();
  const std::shared_ptr<Seat> seat = groups().seat(group, content.read<int>());
  const auto subtree =
      std::make_shared<Subtree<Visitor>>(caller, content.read<Visitor>(), seat->successors.size());
  for (std::size_t number = 0; number < seat->successors.size(); ++number) {
    const SeatAddress next = seat->successors[number];
    const auto on_answer = [subtree, number](Reader& part) { subtree->take_part_of(number, part); };
    node().forward(next.node, on_answer, visit<Visitor>, group, next.index, subtree->visitor());
  }
  subtree->take_own_part(*seat);
}

/// For `map`: nothing comes back.
template <class Visitor>
void spread(Caller /*caller*/, Reader& content) {
  const auto group = content.read<GroupId>();
  const std::shared_ptr<Seat> seat = groups().seat(group, content.read<int>());
  const auto visitor = content.read<Visitor>();
  for (const SeatAddress next : seat->successors) {
    node().forward(next.node, nullptr, spread<Visitor>, group, next.index, visitor);
  }
  const auto end = seat->ends_of_maps.insert(seat->ends_of_maps.end(), std::make_shared<Signal>());
  try {
    visitor.at(*seat);
  } catch (...) {
    if (groups().seats.count(group) == 0) throw;
    if (!seat->untold_failure) seat->untold_failure = current_failure();
  }
  node().give(**end);
  seat->ends_of_maps.erase(end);
}

template <class Visitor>
typename Visitor::Partial visit_all(const GroupName& group, const Visitor& visitor) {
  using Partial = typename Visitor::Partial;
  if (group.size == 0) return Partial();
  return Future<Partial>::start(group.root_node, visit<Visitor>, group.id, 0, visitor).take();
}

template <class Visitor>
void spread_to_all(const GroupName& group, const Visitor& visitor) {
  if (group.size > 0) node().call(group.root_node, nullptr, spread<Visitor>, group.id, 0, visitor);
}

}  // namespace taco::detail
