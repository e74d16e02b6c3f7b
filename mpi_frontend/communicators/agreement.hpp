#pragma once

#include <span>

#include "mpi_frontend/messaging/task.hpp"
#include "mpi_frontend/messaging/transfer.hpp"

// The collective steps from which communicators are made. Each blocks, unless it gives a task.

namespace mpisim {

namespace collectives {
struct TwoTeams;
}

/// A new context that all members get, in both groups of an intercommunicator. Communicators with
/// no rank in common may share it.
ContextId agree_on_context(Rank& rank, Communicator& comm);

/// The same messages as a task. `copy` comes with a new context of this rank's, and gets the common
/// one. Within one group, `teams.local` is all of it.
Task settle_context(collectives::TwoTeams teams, Communicator& copy);

/// Collective: a communicator of the same ranks with no handle of its own, attributes or topology,
/// as a window or a file needs for its own messages.
Ref<Communicator> private_copy_of(Rank& rank, Communicator& comm);

/// Joins two groups through one leader each.
class Bridge {
 public:
  /// `other_leader` matters only at `leader`, a rank of the intracommunicator `local`.
  Bridge(Rank& rank, Communicator& local, int leader, const Endpoint& other_leader)
      : rank_(rank), local_(local), leader_(leader), other_leader_(other_leader) {}
  /// Between the two groups of an intercommunicator.
  Bridge(Rank& rank, Communicator& inter)
      : Bridge(rank, inter.local_half(), 0,
               {inter, 0, inter.next_collective_tag(), Channel::construction}) {}

  /// These give every rank what the other group's leader passed.
  template <class Value>
  Value swap_value(const Value& own) {
    Value other{};
    swap_bytes(std::as_bytes(std::span(&own, 1)), std::as_writable_bytes(std::span(&other, 1)));
    return other;
  }
  Group swap_group(const Group& own);

  ContextId agree_on_context();

 private:
  void swap_bytes(std::span<const std::byte> own, std::span<std::byte> other);

  Rank& rank_;
  Communicator& local_;
  int leader_;
  Endpoint other_leader_;
};

}  // namespace mpisim
