#pragma once

#include <memory>
#include <vector>

#include "taco/detail/seats.h"
#include "taco/future.h"

// How every collective operation spreads. A Visitor has:
//   Partial                   what a subtree yields; its default value stands for nothing
//   Partial at(const Seat&)   the operation on one member
//   keeping()                 whose `join(Partial&, Partial)` adds the next successor's part
// A program has a Visitor for each operation that it writes, so little here depends on that type.

namespace taco::detail {

/// An operation as it reaches one member.
struct Stop {
  explicit Stop(Reader& content)
      : group(content.read<GroupId>()),
        seat(groups().seat(group, content.read<int>())),
        visitor(content.rest()) {}

  void forward(SeatAddress next, const OnAnswer& on_answer, Handler handler) const {
    node().forward(next.node, on_answer, handler, group, next.index, visitor);
  }

  GroupId group;
  std::shared_ptr<Seat> seat;
  Unread visitor;
};

/// A member's own part and its successors'. It needs no stack while it waits, so a tree may be of
/// any depth.
template <class Keeping>
class Subtree {
 public:
  using Partial = typename Keeping::Partial;

  /// Passes the operation on to the successors.
  static std::shared_ptr<Subtree> start(Caller caller, const Keeping& keeping, const Stop& stop,
                                        Handler handler) {
    const std::vector<SeatAddress>& successors = stop.seat->successors;
    auto subtree = std::make_shared<Subtree>(caller, keeping, successors.size());
    for (std::size_t number = 0; number < successors.size(); ++number) {
      const auto on_answer = [subtree, number](Reader& part) {
        subtree->parts_[number + 1].read(part);
        subtree->count_part();
      };
      stop.forward(successors[number], on_answer, handler);
    }
    return subtree;
  }

  Subtree(Caller caller, Keeping keeping, std::size_t successors)
      : caller_(caller), keeping_(std::move(keeping)), parts_(successors + 1) {}

  template <class Visitor>
  void take_own_part(const Visitor& visitor, Seat& seat) {
    std::optional<Failure> earlier = std::exchange(seat.untold_failure, std::nullopt);
    parts_.front().take_from([&] { return visitor.at(seat); });
    if (earlier) parts_.front().failure = std::move(earlier);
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
        keeping_.join(whole, std::move(*parts_[next].value));
      }
      node().answer(caller_, whole);
    } catch (...) {
      node().refuse(caller_, current_failure());
    }
  }

  Caller caller_;
  Keeping keeping_;
  std::vector<Answer<Partial>> parts_;
  std::size_t parts_taken_ = 0;
};

/// For the operations that wait.
template <class Visitor>
void visit(Caller caller, Reader& content) {
  const Stop stop(content);
  const auto visitor = content.read<Visitor>();
  using Keeping = std::decay_t<decltype(visitor.keeping())>;
  Subtree<Keeping>::start(caller, visitor.keeping(), stop, visit<Visitor>)
      ->take_own_part(visitor, *stop.seat);
}

/// For `map`: nothing comes back.
template <class Visitor>
void spread(Caller /*caller*/, Reader& content) {
  const Stop stop(content);
  Seat& seat = *stop.seat;
  const auto visitor = content.read<Visitor>();
  for (const SeatAddress next : seat.successors) stop.forward(next, nullptr, spread<Visitor>);
  const auto end = seat.ends_of_maps.insert(seat.ends_of_maps.end(), std::make_shared<Signal>());
  try {
    visitor.at(seat);
  } catch (...) {
    if (groups().seats.count(stop.group) == 0) throw;
    if (!seat.untold_failure) seat.untold_failure = current_failure();
  }
  node().give(**end);
  seat.ends_of_maps.erase(end);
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
