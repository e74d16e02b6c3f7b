#pragma once

#include <iterator>
#include <optional>
#include <tuple>
#include <vector>

#include "taco/detail/answer.h"
#include "taco/detail/seats.h"

// The visitors of detail/visit.h. They differ in how they keep the members' results.

namespace taco::detail {

struct Everyone {
  template <class Member>
  bool operator()(const Member& /*member*/) const {
    return true;
  }
};

struct Discarding {
  using Partial = Nothing;

  template <class Value>
  Partial start(int /*rank*/, const Value& /*value*/) const {
    return {};
  }
  void join(Partial& /*whole*/, Partial /*next*/) const {}
};

template <class Value, class Operator>
struct Folding {
  using Partial = std::optional<Value>;
  using TravellingParts = Operator;

  explicit Folding(Operator with) : fold(std::move(with)) {}
  const Operator& parts() const { return fold; }

  Partial start(int /*rank*/, Value value) const { return value; }
  void join(Partial& whole, Partial next) const {
    if (!next) return;
    whole = whole ? Value(fold(std::move(*whole), std::move(*next))) : std::move(*next);
  }

  mutable Operator fold;  ///< Its call need not be const.
};

template <class Value>
struct Listing {
  using Partial = std::vector<std::pair<int, Value>>;

  Partial start(int rank, Value value) const {
    Partial list;
    list.emplace_back(rank, std::move(value));
    return list;
  }
  void join(Partial& whole, Partial next) const {
    std::move(next.begin(), next.end(), std::back_inserter(whole));
  }
};

/// Applies a functor to the members that a mask lets through.
template <class Member, class Mask, class Functor, class Keeping>
class Operation {
 public:
  using Partial = typename Keeping::Partial;
  using TravellingParts = std::tuple<Mask, Functor, Keeping>;

  explicit Operation(TravellingParts parts) : parts_(std::move(parts)) {}
  const TravellingParts& parts() const { return parts_; }

  Partial at(const Seat& seat) const {
    const auto member = objects().hold<Member>(seat.object);
    if (!std::get<0>(parts_)(*member)) return Partial();
    return keeping().start(seat.rank, value_of([&] { return std::get<1>(parts_)(*member); }));
  }
  const Keeping& keeping() const { return std::get<2>(parts_); }

 private:
  TravellingParts parts_;
};

/// Touches no object. When it is back, the maps that the caller started before have ended.
struct RollCall {
  using Partial = Nothing;

  Discarding keeping() const { return {}; }
  Partial at(const Seat& seat) const {
    while (!seat.ends_of_maps.empty()) {
      const std::shared_ptr<Signal> end = seat.ends_of_maps.front();
      node().wait_for(*end);
    }
    return {};
  }
};

}  // namespace taco::detail
