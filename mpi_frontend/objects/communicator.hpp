#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "mpi_frontend/objects/error.hpp"
#include "mpi_frontend/objects/group.hpp"

namespace mpisim {

/// Keeps communicators' messages apart. It is made of the id of the rank that chose it and a serial
/// number of that rank's, so it is unique in the whole job without any agreement.
using ContextId = std::uint64_t;

/// Kinds of traffic on one communicator that never match each other. Added to its context id.
enum class Channel : std::uint8_t {
  program,
  collective,
  construction,  ///< Among those of its ranks that make a new communicator.
  bridge,        ///< Between the leaders in MPI_Intercomm_create, under the program's tag.
};
inline constexpr ContextId channels_per_communicator = 4;

constexpr Channel channel_of(std::uint64_t context) {
  return static_cast<Channel>(context % channels_per_communicator);
}

constexpr ContextId make_context(RankId chooser, std::uint32_t serial) {
  // The second set of channels is for the local half of an intercommunicator.
  return (static_cast<ContextId>(chooser) << 32 | serial) * 2 * channels_per_communicator;
}

class NodeLayout;
struct ProcessTopology;

class Communicator : public ErrorSite {
 public:
  Communicator() = default;
  Communicator(ContextId id, Group members, int own_rank, Group remote_members = {})
      : context(id),
        rank(own_rank),
        group(std::move(members)),
        remote_group(std::move(remote_members)) {}

  int size() const { return group.size(); }
  bool is_inter() const { return remote_group.size() > 0; }
  /// Whom the ranks in point-to-point calls name.
  const Group& peers() const { return is_inter() ? remote_group : group; }
  ContextId context_of(Channel channel) const { return context + static_cast<int>(channel); }

  /// An intracommunicator of the local group, for collectives. It has no handle of its own.
  Communicator& local_half() {
    if (!is_inter()) return *this;
    if (!local_half_) {
      local_half_ = make_ref<Communicator>(context + channels_per_communicator, group, rank);
      local_half_->handle = handle;
      // Its own calls must not meet those of a pending collective, which bear this one's tags.
      local_half_->collective_calls_ = 1U << 30;
    }
    return *local_half_;
  }

  /// All members make their collective calls in one order, so counting them gives a common tag.
  int next_collective_tag() { return static_cast<int>(collective_calls_++ & 0x7fffffffU); }
  int coming_collective_tag() const { return static_cast<int>(collective_calls_ & 0x7fffffffU); }

  ContextId context = 0;
  int rank = 0;
  Group group;
  Group remote_group;  ///< Empty for an intracommunicator.
  std::shared_ptr<const ProcessTopology> topology;
  std::shared_ptr<const NodeLayout> node_layout;  ///< From its first use on.

 private:
  std::uint32_t collective_calls_ = 0;
  Ref<Communicator> local_half_;
};

}  // namespace mpisim
