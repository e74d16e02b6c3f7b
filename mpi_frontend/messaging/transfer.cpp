#include "mpi_frontend/messaging/transfer.hpp"

#include <fmt/core.h>

#include "mpi_frontend/rank/names.hpp"

namespace mpisim {

std::string Endpoint::describe(Rank& rank) const {
  std::string who = peer == MPI_ANY_SOURCE ? "any rank" : fmt::format("rank {}", peer);
  if (peer >= 0 && comm.handle != MPI_COMM_WORLD) {
    // A spawned or connected peer has another world.
    const int world_rank = rank.world.group.rank_of(comm.peers().id_of(peer));
    if (world_rank != MPI_UNDEFINED) who += fmt::format(" (world rank {})", world_rank);
  }
  const std::string where = describe_communicator(rank, comm);
  // The tag of a collective is not the program's.
  if (channel == Channel::collective || channel == Channel::construction)
    return fmt::format("{} on {}", who, where);
  const std::string which = tag == MPI_ANY_TAG ? "any tag" : fmt::format("tag {}", tag);
  return fmt::format("{}, {}, on {}", who, which, where);
}

void Transfer::note(Rank& rank, MessageNote::Kind kind, int peer, int tag, Bytes bytes) const {
  if (channel_ != Channel::program) return;
  const bool has_request = made_by.caller != nullptr;
  const bool is_message = kind == MessageNote::Kind::send || kind == MessageNote::Kind::receive;
  if (!has_request && !is_message) return;
  const std::uint64_t request = has_request ? reinterpret_cast<std::uintptr_t>(this) : 0;
  rank.observer->note({kind, peer, tag, comm_->context, bytes, request});
}

}  // namespace mpisim
