#pragma once

#include <tuple>
#include <type_traits>

#include "taco/detail/seats.h"
#include "taco/object_ptr.h"

namespace taco {

template <class Member>
class GroupPtr;

namespace detail {

class Membership {
 public:
  explicit Membership(int rank) : rank_(rank) {}

  int rank() const { return rank_; }

  /// For the library.
  void enter(const GroupName& group, int rank) {
    group_ = group;
    rank_ = rank;
  }

 protected:
  const GroupName& group_name() const {
    if (group_.is_null()) throw Error("a member has its group only after its constructor");
    return group_;
  }

 private:
  int rank_;
  GroupName group_;
};

template <class Object>
inline constexpr bool knows_its_rank = std::is_base_of_v<Membership, Object>;

template <class Member, class Construct>
void seat_new_object(const GroupName& group, Seat& seat, const Construct& construct) {
  seat.object = objects().create<Member>(1, construct);
  seat.owns_object = true;
  if constexpr (knows_its_rank<Member>) {
    objects().hold<Member>(seat.object)->Membership::enter(group, seat.rank);
  }
}

// The three makers of detail/founding.h.

template <class Member, class... Arguments>
struct Constructing {
  using TravellingParts = std::tuple<Arguments...>;

  explicit Constructing(TravellingParts given) : arguments(std::move(given)) {}
  const TravellingParts& parts() const { return arguments; }

  void operator()(const GroupName& group, Seat& seat) const {
    seat_new_object<Member>(group, seat, [&](Member* place) {
      const auto construct = [&](const Arguments&... each) {
        if constexpr (knows_its_rank<Member>) {
          construct_in(place, int{seat.rank}, each...);
        } else {
          construct_in(place, each...);
        }
      };
      std::apply(construct, arguments);
    });
  }

  TravellingParts arguments;
};

template <class Member>
struct Copying {
  void operator()(const GroupName& group, Seat& seat) const {
    const auto original = objects().hold<const Member>(seat.object);
    seat.rank = seat.index;
    seat_new_object<Member>(group, seat, [&](Member* place) { new (place) Member(*original); });
  }
};

struct Borrowing {
  void operator()(const GroupName& /*group*/, Seat& /*seat*/) const {}
};

}  // namespace detail

/// The base of a class whose objects know their rank and their group. Its constructor takes the
/// rank first.
template <class Member, class Topology = BalancedBinTree>
class GroupMember : public detail::Membership {
 public:
  using GroupTopology = Topology;

  explicit GroupMember(int rank) : Membership(rank) {}

  GroupPtr<Member> group() const { return GroupPtr<Member>(group_name()); }
};

}  // namespace taco
