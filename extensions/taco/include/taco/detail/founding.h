#pragma once

#include <exception>
#include <map>
#include <set>
#include <vector>

#include "taco/detail/remote.h"
#include "taco/detail/seats.h"

// Making and dissolving a group. Its home does both, with one call to each node.

namespace taco::detail {

/// `maker(group, seat)` puts an object on the seat. Gives the seats' objects.
template <class Maker>
std::vector<ObjectName> take_seats(GroupName group, std::vector<Seat> seats, Maker maker) {
  std::vector<ObjectName> names;
  names.reserve(seats.size());
  for (Seat& seat : seats) {
    maker(group, seat);
    names.push_back(seat.object);
    const int index = seat.index;
    groups().seats[group.id][index] = std::make_shared<Seat>(std::move(seat));
  }
  return names;
}

inline void leave_seats(GroupId group) {
  const auto left = groups().seats.extract(group);
  if (left.empty()) return;
  std::optional<Failure> untold;
  for (const auto& [index, seat] : left.mapped()) {
    if (seat->owns_object && objects().exists(seat->object)) objects().destroy(seat->object);
    if (!untold) untold = seat->untold_failure;
  }
  if (untold) raise(*untold);
}

/// Waits for every call, and then throws the first failure.
template <class Result>
void wait_for_all(const std::vector<Future<Result>>& calls) {
  std::exception_ptr first_failure;
  for (const Future<Result>& call : calls) {
    try {
      call.wait();
    } catch (...) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

inline void dissolve(GroupId group) {
  std::set<int> nodes;
  for (const ObjectName member : groups().directories.at(group)) nodes.insert(member.node);
  groups().directories.erase(group);
  std::vector<Future<void>> calls;
  calls.reserve(nodes.size());
  for (const int node : nodes) calls.push_back(Remote<&leave_seats>::start(node, group));
  wait_for_all(calls);
}

/// Of each seat, the rank and the object's node must be set.
template <class Maker>
GroupName found(std::vector<Seat> seats, Shape shape, const Maker& maker) {
  const auto size = static_cast<int>(seats.size());
  Layout layout(size);
  std::vector<ObjectName> members(size);
  for (int index = 0; index < size; ++index) {
    layout[index] = members[index].node = seats[index].object.node;
  }
  const Tree tree = shape(layout);
  std::map<int, std::vector<Seat>> seats_by_node;
  for (int index = 0; index < size; ++index) {
    seats[index].index = index;
    for (const int next : tree[index]) seats[index].successors.push_back({layout[next], next});
    seats_by_node[layout[index]].push_back(std::move(seats[index]));
  }

  const GroupName group{{node().here(), ++groups().last_serial},
                        size,
                        size > 0 ? layout[0] : 0,
                        FunctionName<Shape>(shape)};
  std::vector<ObjectName>& directory = groups().directories[group.id] = std::move(members);
  std::vector<Future<std::vector<ObjectName>>> calls;
  calls.reserve(seats_by_node.size());
  for (const auto& [node, its_seats] : seats_by_node) {
    calls.push_back(Remote<&take_seats<Maker>>::start(node, group, its_seats, maker));
  }
  try {
    wait_for_all(calls);
  } catch (...) {
    dissolve(group.id);
    throw;
  }
  auto call = calls.begin();
  for (const auto& [node, its_seats] : seats_by_node) {
    const std::vector<ObjectName> names = std::move(*call++).take();
    for (std::size_t at = 0; at < names.size(); ++at) directory[its_seats[at].index] = names[at];
  }
  return group;
}

inline ObjectName look_up_member(GroupId group, int index) {
  const auto found = groups().directories.find(group);
  if (found == groups().directories.end()) refuse_destroyed_group();
  const ObjectName member = found->second[index];
  if (member.address == 0) throw Error("the group is still being constructed");
  return member;
}

}  // namespace taco::detail
