#include "mpi_frontend/io/consensus.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/objects/communicator.hpp"

namespace mpisim {
namespace {

MpiError broadcast_error(Rank& rank, Communicator& comm, MpiError error, int root) {
  std::array head{error.error_class, static_cast<int>(error.message.size())};
  broadcast(rank, comm, std::as_writable_bytes(std::span(head)), root);
  error.message.resize(head[1]);
  broadcast(rank, comm, std::as_writable_bytes(std::span(error.message)), root);
  return {head[0], fmt::format("on rank {}, {}", root, error.message)};
}

}  // namespace

void succeed_together(Rank& rank, Communicator& comm, const std::function<void()>& step) {
  std::optional<MpiError> failure;
  try {
    step();
  } catch (const MpiError& error) {
    failure = error;
  }
  int first_to_fail = failure ? comm.rank : comm.size();
  allreduce(rank, comm, &first_to_fail, 1, MPI_INT, MPI_MIN);
  if (first_to_fail == comm.size()) return;
  const MpiError first = broadcast_error(rank, comm, failure.value_or(MpiError()), first_to_fail);
  throw failure.value_or(first);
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
