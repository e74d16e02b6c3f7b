#include "mpi_frontend/io/file.hpp"

#include <fmt/core.h>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

void File::check_allows(Direction direction) const {
  if (direction == Direction::write && has_mode(MPI_MODE_RDONLY)) {
    throw MpiError{MPI_ERR_READ_ONLY,
                   fmt::format("'{}' was opened with MPI_MODE_RDONLY", disk.name())};
  }
  if (direction == Direction::read && has_mode(MPI_MODE_WRONLY)) {
    throw MpiError{MPI_ERR_ACCESS,
                   fmt::format("'{}' was opened with MPI_MODE_WRONLY", disk.name())};
  }
}

void File::check_random_access() const {
  if (!has_mode(MPI_MODE_SEQUENTIAL)) return;
  throw MpiError{MPI_ERR_UNSUPPORTED_OPERATION,
                 fmt::format("'{}' was opened with MPI_MODE_SEQUENTIAL, which allows only reading "
                             "and writing at the shared pointer",
                             disk.name())};
}

void File::check_no_split_access() const {
  if (!split.request) return;
  throw MpiError{MPI_ERR_IO,
                 fmt::format("a split collective access to '{}' has not been ended", disk.name())};
}

MPI_Offset File::advance_shared_pointer(Rank& rank, Count etypes) const {
  visit_storage(rank, disk);
  return rank.job().fetch_and_add(comm->context, etypes);
}

void File::place_shared_pointer(Rank& rank, MPI_Offset offset) const {
  Job& job = rank.job();
  job.fetch_and_add(comm->context, offset - job.fetch_and_add(comm->context, 0));
}

}  // namespace mpisim
