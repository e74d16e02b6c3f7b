#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "taco/detail/founding.h"
#include "taco/detail/operations.h"
#include "taco/detail/visit.h"
#include "taco/group_member.h"
#include "taco/object_ptr.h"

namespace taco {

template <class Member, class Topology = void>
class GroupOf;

/// A stored subset of a group's members, which keep their ranks.
template <class Member>
using Selection = GroupOf<Member>;

/// Points to a group. It can travel, and its operations can start on any node.
///
/// A mask is a functor too. It runs on each member, and says whether that member takes part.
template <class Member>
class GroupPtr {
  template <class Functor>
  using Result = detail::ResultOf<Member, Functor>;

 public:
  /// An empty group.
  GroupPtr() = default;
  /// For the library.
  explicit GroupPtr(const detail::GroupName& name) : name_(name) {}
  const detail::GroupName& name() const { return name_; }

  const GroupPtr* operator->() const { return this; }
  int size() const { return name_.size; }

  /// A call to the node that made the group.
  ObjectPtr<Member> operator[](int index) const {
    if (index < 0 || index >= size()) {
      throw std::out_of_range("a group of " + std::to_string(size()) + " has no member " +
                              std::to_string(index));
    }
    return ObjectPtr<Member>(
        detail::Remote<&detail::look_up_member>::call(name_.id.home, name_.id, index));
  }

  /// Starts `functor` on the members, and does not wait.
  template <class Mask, class Functor>
  void map(Mask mask, Functor functor) const {
    detail::spread_to_all(name_, operation(mask, functor, detail::Discarding()));
  }
  template <class Functor>
  void map(Functor functor) const {
    map(detail::Everyone(), std::move(functor));
  }

  /// Runs `functor` on the members, and waits for all.
  template <class Mask, class Functor>
  void step(Mask mask, Functor functor) const {
    detail::visit_all(name_, operation(mask, functor, detail::Discarding()));
  }
  template <class Functor>
  void step(Functor functor) const {
    step(detail::Everyone(), std::move(functor));
  }

  /// Folds the results: a member's own first, then its successors' in the topology's order. Gives
  /// nothing if no member takes part.
  template <class Mask, class Functor, class Operator>
  std::optional<Result<Functor>> try_reduce(Mask mask, Functor functor, Operator fold) const {
    static_assert(!std::is_void_v<Result<Functor>>, "TACO: reduce needs a method with a result");
    using Folding = detail::Folding<Result<Functor>, Operator>;
    return detail::visit_all(name_, operation(mask, functor, Folding(std::move(fold))));
  }
  template <class Functor, class Operator>
  std::optional<Result<Functor>> try_reduce(Functor functor, Operator fold) const {
    return try_reduce(detail::Everyone(), std::move(functor), std::move(fold));
  }
  template <class... Arguments>
  auto reduce(Arguments... arguments) const {
    auto result = try_reduce(std::move(arguments)...);
    if (!result) throw Error("a reduction over no member has no value. Use try_reduce");
    return std::move(*result);
  }

  /// Puts each result at `out[rank]`, and leaves the other places alone. `out` is an array, a
  /// container, or a pointer or iterator with enough room behind it.
  template <class Mask, class Functor, class Out>
  void gather(Mask mask, Functor functor, Out&& out) const {
    static_assert(!std::is_void_v<Result<Functor>>, "TACO: gather needs a method with a result");
    auto results = results_by_rank(mask, functor);
    if constexpr (detail::knows_its_size<Out>) {
      if (!results.empty() && results.back().first >= static_cast<long>(std::size(out))) {
        throw std::out_of_range("gather has a result for rank " +
                                std::to_string(results.back().first) + ", but room for only " +
                                std::to_string(std::size(out)));
      }
    }
    for (auto& [rank, result] : results) out[rank] = std::move(result);
  }
  template <class Functor, class Out>
  void gather(Functor functor, Out&& out) const {
    gather(detail::Everyone(), std::move(functor), std::forward<Out>(out));
  }

  /// The members that `mask` lets through now, on a tree of their own.
  template <class Mask>
  Selection<Member> select(Mask mask) const {
    return regroup(mask, detail::Borrowing());
  }

  /// A new group of copies, each on its original's node. Their ranks count from 0.
  template <class Mask = detail::Everyone>
  GroupOf<Member> clone(Mask mask = {}) const {
    return regroup(mask, detail::Copying<Member>());
  }

 protected:
  void point_to(const detail::GroupName& name) { name_ = name; }

 private:
  struct Locate {
    detail::ObjectName operator()(Member& member) const {
      return ObjectPtr<Member>(&member).name();
    }
  };

  /// Moves from `mask` and `functor`.
  template <class Mask, class Functor, class Keeping>
  static auto operation(Mask& mask, Functor& functor, Keeping keeping) {
    return detail::Operation<Member, Mask, Functor, Keeping>(
        std::make_tuple(std::move(mask), std::move(functor), std::move(keeping)));
  }

  template <class Mask, class Functor>
  auto results_by_rank(Mask& mask, Functor& functor) const {
    auto results =
        detail::visit_all(name_, operation(mask, functor, detail::Listing<Result<Functor>>()));
    std::sort(results.begin(), results.end(),
              [](const auto& one, const auto& other) { return one.first < other.first; });
    return results;
  }

  template <class Mask, class Maker>
  GroupOf<Member> regroup(Mask& mask, const Maker& maker) const {
    Locate locate;
    const auto members = results_by_rank(mask, locate);
    std::vector<detail::Seat> seats(members.size());
    for (std::size_t index = 0; index < seats.size(); ++index) {
      std::tie(seats[index].rank, seats[index].object) = members[index];
    }
    if (seats.empty()) return GroupOf<Member>();
    return GroupOf<Member>(detail::found(std::move(seats), name_.shape.pointer(), maker));
  }

  detail::GroupName name_;
};

}  // namespace taco
