#include "mpi_frontend/io/consensus.hpp"

#include <fmt/core.h>

#include <array>

#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/collectives/run.hpp"

namespace mpisim {

Task share_failure(collectives::Team& team, std::optional<MpiError> failure) {
  const Reduction lowest = predefined_reduction(MPI_MIN, MPI_INT);
  int first = failure ? team.rank() : team.size();
  const TypedBuffer first_data{&first, 1, &lowest.type()};
  co_await collectives::allreduce(team, lowest, first_data, first_data);
  if (first == team.size()) co_return;

  std::string message = failure ? failure->message : "";
  std::array head{failure ? failure->error_class : 0, static_cast<int>(message.size())};
  co_await collectives::broadcast(team, TypedBuffer::of_bytes(head.data(), sizeof head), first);
  message.resize(head[1]);
  co_await collectives::broadcast(team, TypedBuffer::of_bytes(message.data(), head[1]), first);
  if (failure) throw MpiError(*failure);
  throw MpiError{head[0], fmt::format("on rank {}, {}", first, message)};
}

void succeed_together(Rank& rank, Communicator& comm, const std::function<void()>& step) {
  std::optional<MpiError> failure;
  try {
    step();
  } catch (const MpiError& error) {
    failure = error;
  }
  run_within_group(rank, comm, [&](auto& team) { return share_failure(team, failure); });
}

void check_same(Rank& rank, Communicator& comm, std::int64_t value, const char* argument) {
  std::array extremes{value, ~value};
  allreduce(rank, comm, extremes.data(), 2, MPI_INT64_T, MPI_MIN);
  if (extremes[0] == ~extremes[1]) return;
  throw MpiError{MPI_ERR_NOT_SAME,
                 fmt::format("{} must be the same on all ranks, but ranges from {} to {}", argument,
                             extremes[0], ~extremes[1])};
}

}  // namespace mpisim
