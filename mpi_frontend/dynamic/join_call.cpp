// MPI_Comm_join: two ranks introduce themselves over a socket of the program's.

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "calls/dynamic.hpp"
#include "mpi_frontend/dynamic/connections.hpp"
#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// Only one rank runs at a time, so blocking in the system would stop the other end too.
class JoinSocket {
 public:
  JoinSocket(Rank& rank, int descriptor) : rank_(rank), descriptor_(descriptor) {}

  template <class Value>
  Value swap(const Value& own) {
    for (std::span<const std::byte> rest = std::as_bytes(std::span(&own, 1)); !rest.empty();) {
      rest = rest.subspan(
          moved_bytes(send(descriptor_, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
    }
    Value other{};
    for (std::span<std::byte> rest = std::as_writable_bytes(std::span(&other, 1)); !rest.empty();) {
      rest = rest.subspan(moved_bytes(recv(descriptor_, rest.data(), rest.size(), MSG_DONTWAIT)));
    }
    return other;
  }

 private:
  std::size_t moved_bytes(ssize_t result) {
    if (result > 0) return result;
    if (result == 0) reject_value(MPI_ERR_OTHER, "fd", descriptor_, "its other end has closed");
    if (errno != EAGAIN && errno != EINTR) {
      reject_value(MPI_ERR_ARG, "fd", descriptor_,
                   fmt::format("that is no connected socket ({})", std::strerror(errno)));
    }
    test_once(rank_, [] { return false; });
    return 0;
  }

  Rank& rank_;
  int descriptor_;
};

struct JoinCard {
  std::uint64_t token = 0;  ///< Random, and in the job's directory: the other end may be elsewhere.
  ContextId context = 0;
  std::int64_t id = 0;

  std::string directory_name() const { return fmt::format("join {} {}", id, token); }
};

/// Gives no group if the other end is not a rank of this job.
Introduction meet_over_socket(Rank& rank, int descriptor) {
  JoinCard own{.context = rank.new_context(), .id = rank.id()};
  if (getentropy(&own.token, sizeof own.token) != 0) {
    throw MpiError{MPI_ERR_OTHER, "the system gives no random numbers"};
  }
  JoinSocket socket(rank, descriptor);
  rank.job().publish(own.directory_name(), "");
  const JoinCard other = socket.swap(own);
  const bool is_in_job = rank.job().look_up(other.directory_name()).has_value();
  socket.swap('.');  // Says that the look-up is done.
  rank.job().unpublish(own.directory_name());
  if (!is_in_job) return {};
  const auto id = static_cast<RankId>(other.id);
  return {std::min(own.context, other.context), id, Group({id, 1})};
}

}  // namespace

void calls::comm_join(Rank& rank, int fd, MPI_Comm& intercomm) {
  intercomm = MPI_COMM_NULL;
  intercomm = make_connection(rank, rank.self(), 0, [&] { return meet_over_socket(rank, fd); });
}

}  // namespace mpisim
