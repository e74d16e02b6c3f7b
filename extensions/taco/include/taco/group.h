#pragma once

#include <string>
#include <vector>

#include "taco/group_ptr.h"
#include "taco/mappings.h"

namespace taco {

/// Makes a group, and destroys it at the end of its own life. Pass it on as a GroupPtr.
/// Without a `Topology` here, it is the one that the member's base names.
template <class Member, class Topology>
class GroupOf : public GroupPtr<Member> {
 public:
  /// An empty group.
  GroupOf() = default;
  explicit GroupOf(int size) : GroupOf(size, Cyclic()) {}

  /// Each member is constructed on node `mapping[rank]`, from its rank if it is a GroupMember, and
  /// from the `arguments`.
  template <class Mapping, class... Arguments>
  GroupOf(int size, Mapping&& mapping, const Arguments&... arguments) {
    using Maker = detail::Constructing<Member, detail::Sent<const Arguments&>...>;
    const Maker maker{typename Maker::TravellingParts(arguments...)};
    this->point_to(detail::found(seats_by(mapping, size), shape(), maker));
  }
  /// For the library.
  explicit GroupOf(const detail::GroupName& name) : GroupPtr<Member>(name) {}

  GroupOf(GroupOf&& other) noexcept { swap(other); }
  GroupOf& operator=(GroupOf&& other) noexcept {
    GroupOf taken(std::move(other));
    swap(taken);
    return *this;
  }

  /// Waits until the maps that this node has started on it have ended.
  ~GroupOf() {
    const detail::GroupName& name = this->name();
    if (name.is_null() || detail::running_node == nullptr) return;
    try {
      detail::visit_all(name, detail::RollCall());
      detail::dissolve(name.id);
    } catch (const std::exception& error) {
      detail::running_node->end_job(std::string("a map failed, and no later operation on its group "
                                                "could say so: ") +
                                    error.what());
    }
  }

  /// A copy on another node would destroy the group too.
  template <class Archive>
  void serialize(Archive& /*archive*/) {
    static_assert(sizeof(Archive) == 0,
                  "TACO: a GroupOf stays on the node that made it. Pass or return a GroupPtr");
  }

 private:
  template <class Mapping>
  using Place = decltype(std::declval<Mapping&>()[0]);
  void swap(GroupOf& other) {
    std::swap(static_cast<GroupPtr<Member>&>(*this), static_cast<GroupPtr<Member>&>(other));
  }

  static detail::Shape shape() {
    if constexpr (!std::is_void_v<Topology>) {
      return detail::tree_of<Topology>;
    } else if constexpr (detail::knows_its_rank<Member>) {
      return detail::tree_of<typename Member::GroupTopology>;
    } else {
      return detail::tree_of<BalancedBinTree>;
    }
  }

  template <class Mapping>
  static std::vector<detail::Seat> seats_by(Mapping& mapping, int size) {
    static_assert(detail::allows<Place, Mapping>,
                  "TACO: after a group's size comes its mapping, such as taco::Cyclic()");
    if (size < 0) throw Error("a group cannot have " + std::to_string(size) + " members");
    if constexpr (detail::knows_its_size<Mapping>) {
      if (static_cast<long>(std::size(mapping)) < size) {
        throw Error("the mapping places " + std::to_string(std::size(mapping)) +
                    " members, but the group has " + std::to_string(size));
      }
    }
    std::vector<detail::Seat> seats(size);
    for (int rank = 0; rank < size; ++rank) {
      seats[rank].rank = rank;
      seats[rank].object.node = mapping[rank];
      detail::node().check_number(seats[rank].object.node,
                                  "the mapping's place for member " + std::to_string(rank));
    }
    return seats;
  }
};

template <class Member, class Topology>
struct detail::SentAs<GroupOf<Member, Topology>> {
  using Type = GroupPtr<Member>;
};

/// A group of objects that need no base class, and are not told their rank.
template <class Object, class Topology = BalancedBinTree>
using CollectionOf = GroupOf<Object, Topology>;

}  // namespace taco
