#include "mpi_frontend/communicators/agreement.hpp"

#include <algorithm>

#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/collectives/run.hpp"
#include "mpi_frontend/messaging/blocking.hpp"

namespace mpisim {
namespace {

/// A broadcast would do, but real libraries reduce here, and a program's timing shows that.
ContextId lowest_new_context(Rank& rank, Communicator& intracomm) {
  ContextId context = rank.new_context();
  allreduce(rank, intracomm, &context, 1, MPI_UINT64_T, MPI_MIN);
  return context;
}

}  // namespace

ContextId agree_on_context(Rank& rank, Communicator& comm) {
  return comm.is_inter() ? Bridge(rank, comm).agree_on_context() : lowest_new_context(rank, comm);
}

Task settle_context(collectives::TwoTeams teams, Communicator& copy) {
  const Reduction lowest = predefined_reduction(MPI_MIN, MPI_UINT64_T);
  const TypedBuffer own{&copy.context, 1, &lowest.type()};
  co_await collectives::allreduce(teams.local, lowest, own, own);
  if (!copy.is_inter()) co_return;
  ContextId other_context = 0;
  const TypedBuffer other{&other_context, 1, &lowest.type()};
  if (teams.local.rank() == 0) co_await teams.remote.swap(own, other, 0);
  co_await collectives::broadcast(teams.local, other, 0);
  copy.context = std::min(copy.context, other_context);
}

Ref<Communicator> private_copy_of(Rank& rank, Communicator& comm) {
  auto copy = make_ref<Communicator>(agree_on_context(rank, comm), comm.group, comm.rank,
                                     comm.remote_group);
  copy->handle = comm.handle;  // So that a deadlock message gives a name that the user knows.
  return copy;
}

Group Bridge::swap_group(const Group& own) {
  std::vector<IdRange> other(swap_value(own.ranges().size()));
  swap_bytes(std::as_bytes(own.ranges()), std::as_writable_bytes(std::span(other)));
  return Group::of_ranges(other);
}

ContextId Bridge::agree_on_context() {
  const ContextId own = lowest_new_context(rank_, local_);
  return std::min(own, swap_value(own));
}

void Bridge::swap_bytes(std::span<const std::byte> own, std::span<std::byte> other) {
  if (local_.rank == leader_) {
    exchange_and_wait(rank_, TypedBuffer::of_bytes(own.data(), own.size()), other_leader_,
                      TypedBuffer::of_bytes(other.data(), other.size()), other_leader_);
  }
  broadcast(rank_, local_, other, leader_);
}

}  // namespace mpisim
