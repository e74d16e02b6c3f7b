#include <algorithm>
#include <bit>

#include "calls/communicators.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/communicators/split.hpp"
#include "mpi_frontend/messaging/blocking.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// The communicator of these groups, unless this rank is left out or would have no peers.
MPI_Comm add_if_member(Rank& rank, const Communicator& parent, ContextId context,
                       const Membership& local, const Group& remote) {
  if (local.own_rank == MPI_UNDEFINED || (parent.is_inter() && remote.size() == 0))
    return MPI_COMM_NULL;
  return add_communicator(
      rank, make_ref<Communicator>(context, local.group, local.own_rank, remote), parent);
}

MPI_Comm add_if_member(Rank& rank, const Communicator& parent, ContextId context,
                       const Group& local, const Group& remote = {}) {
  return add_if_member(rank, parent, context, Membership{local, local.rank_of(rank.id())}, remote);
}

void check_subgroup(const Communicator& comm, const Group& group) {
  if (comm.group.contains(group)) return;
  throw MpiError{MPI_ERR_GROUP, "group has members that are not in the group of comm"};
}

/// Passes the first member's choice down a binomial tree. The messages carry the ranks of `parent`,
/// since ranks in the new group would confuse those of overlapping groups.
ContextId context_within(Rank& rank, Communicator& parent, const Group& group, int tag) {
  const auto member = [&](int number) {
    return Endpoint{parent, parent.group.rank_of(group.id_of(number)), tag, Channel::construction};
  };
  ContextId context = rank.new_context();
  const TypedBuffer data = TypedBuffer::of_bytes(&context, sizeof context);
  const int own = group.rank_of(rank.id());
  const int highest_bit = static_cast<int>(std::bit_floor(static_cast<unsigned>(own)));
  if (own > 0) receive_and_wait(rank, data, member(own - highest_bit));
  for (int step = std::max(1, 2 * highest_bit); own + step < group.size(); step *= 2) {
    send_and_wait(rank, data, member(own + step));
  }
  return context;
}

}  // namespace

void calls::comm_create(Rank& rank, Communicator& comm, const Group& group, MPI_Comm& newcomm) {
  check_subgroup(comm, group);
  const Group remote = comm.is_inter() ? Bridge(rank, comm).swap_group(group) : Group();
  newcomm = add_if_member(rank, comm, agree_on_context(rank, comm), group, remote);
}

void calls::comm_create_group(Rank& rank, Communicator& comm, const Group& group, int tag,
                              MPI_Comm& newcomm) {
  check_subgroup(comm, group);
  newcomm = group.contains(rank.id())
                ? add_if_member(rank, comm, context_within(rank, comm, group, tag), group)
                : MPI_COMM_NULL;
}

void calls::comm_split(Rank& rank, Communicator& comm, int color, int key, MPI_Comm& newcomm) {
  if (color != MPI_UNDEFINED) check_nonnegative(color, "color");
  const ContextId context = agree_on_context(rank, comm);
  const Membership local = split_group(rank, comm.local_half(), {color, key});
  const Group remote = comm.is_inter() ? peers_of_same_color(rank, comm, {color, key}) : Group();
  newcomm = add_if_member(rank, comm, context, local, remote);
}

void calls::comm_split_type(Rank& rank, Communicator& comm, int split_type, int key, Info*,
                            MPI_Comm& newcomm) {
  if (split_type == MPI_UNDEFINED) return comm_split(rank, comm, MPI_UNDEFINED, key, newcomm);
  if (split_type != MPI_COMM_TYPE_SHARED) {
    reject_value(MPI_ERR_ARG, "split_type", split_type,
                 "must be MPI_COMM_TYPE_SHARED or MPI_UNDEFINED");
  }
  comm_split(rank, comm, rank.transport().peer(rank.id()).node, key, newcomm);
}

void calls::comm_free(Rank& rank, MPI_Comm& comm) {
  const MPI_Comm handle = find_comm(rank, comm, "comm").handle;
  if (handle == MPI_COMM_WORLD || handle == MPI_COMM_SELF) {
    throw MpiError{MPI_ERR_COMM, "comm is predefined, and cannot be freed"};
  }
  strip_object(rank, handle);
  find_comm(rank, handle, "comm");  // A delete function may have freed it.
  rank.communicators.remove(handle);
  comm = MPI_COMM_NULL;
}

void calls::intercomm_create(Rank& rank, Communicator& local_comm, int local_leader,
                             MPI_Comm peer_comm, int remote_leader, int tag,
                             MPI_Comm& newintercomm) {
  check_rank(local_comm.group, local_leader, "local_leader");
  Communicator* peers = &local_comm;
  if (local_comm.rank == local_leader) {
    peers = &find_comm(rank, peer_comm, "peer_comm");
    check_rank(peers->peers(), remote_leader, "remote_leader");
    check_tag(tag, "tag");
    if (local_comm.group.contains(peers->peers().id_of(remote_leader))) {
      reject_value(MPI_ERR_RANK, "remote_leader", remote_leader, "that rank is in local_comm");
    }
  }
  Bridge bridge(rank, local_comm, local_leader, {*peers, remote_leader, tag, Channel::bridge});
  const Group remote = bridge.swap_group(local_comm.group);
  newintercomm =
      add_if_member(rank, local_comm, bridge.agree_on_context(), local_comm.group, remote);
}

void calls::intercomm_merge(Rank& rank, Communicator& intercomm, bool high,
                            MPI_Comm& newintracomm) {
  Bridge bridge(rank, intercomm);
  const bool other_is_high = bridge.swap_value(high);
  const Group& own = intercomm.group;
  const Group& other = intercomm.remote_group;
  const bool comes_first = high != other_is_high ? other_is_high : own.id_of(0) < other.id_of(0);
  Group::Builder members;
  members.add(comes_first ? own : other);
  members.add(comes_first ? other : own);
  const int own_rank = intercomm.rank + (comes_first ? 0 : other.size());
  newintracomm = add_communicator(
      rank, make_ref<Communicator>(bridge.agree_on_context(), members.build(), own_rank),
      intercomm);
}

}  // namespace mpisim
