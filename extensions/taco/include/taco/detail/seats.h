#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "taco/detail/objects.h"
#include "taco/detail/tree.h"

// What each node knows of the groups that have members on it.

namespace taco::detail {

struct GroupId {
  std::int32_t home = -1;  ///< The node that made the group, and knows all its members.
  std::uint32_t serial = 0;

  friend bool operator<(GroupId one, GroupId other) {
    return std::tie(one.home, one.serial) < std::tie(other.home, other.serial);
  }
};

/// All that is needed to start an operation on a group, from any node.
struct GroupName {
  GroupId id;
  int size = 0;
  int root_node = 0;
  FunctionName<Shape> shape;

  bool is_null() const { return id.home < 0; }
};

struct SeatAddress {
  int node;
  int index;  ///< In the group's tree.
};

/// A member's place in one group. An object has one more for each selection that it is in.
struct Seat {
  int index = 0;
  int rank = 0;  ///< In a selection, the rank in the group that it was taken from.
  std::vector<SeatAddress> successors;
  ObjectName object;
  bool owns_object = false;
  /// From a `map`, for the next operation that has a caller to tell.
  std::optional<Failure> untold_failure;
  std::list<std::shared_ptr<Signal>> ends_of_maps;  ///< Of those that are running on this member.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(index, rank, successors, object);
  }
};

[[noreturn]] inline void refuse_destroyed_group() { throw Error("the group has been destroyed"); }

struct Groups {
  std::map<GroupId, std::map<int, std::shared_ptr<Seat>>> seats;
  /// The members of those groups whose home this is.
  std::map<GroupId, std::vector<ObjectName>> directories;
  std::uint32_t last_serial = 0;

  std::shared_ptr<Seat> seat(GroupId group, int index) const {
    const auto found = seats.find(group);
    if (found == seats.end()) refuse_destroyed_group();
    return found->second.at(index);
  }
};

inline Groups& groups() {
  static auto* const groups = new Groups;
  return *groups;
}

}  // namespace taco::detail
