#include "mpi_frontend/io/access.hpp"

#include <fmt/core.h>

#include "mpi_frontend/collectives/collective_request.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/io/consensus.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {
namespace {

/// Checks an access, and gives its length in etypes.
Count measure_access(const File& file, const FileAccess& access) {
  file.check_allows(access.direction);
  if (access.positioning != Positioning::shared_pointer) file.check_random_access();
  const Count etypes = file.view.etypes_in(size_in_view(file.view, access.direction, access.data));
  const bool is_at_own_pointer = access.positioning == Positioning::own_pointer;
  file.view.check_reach(is_at_own_pointer ? file.own_pointer : access.offset, etypes);
  return etypes;
}

/// A pointer moves by what was asked for, even if the file ends sooner.
MPI_Offset claim_offset(Rank& rank, File& file, const FileAccess& access, Count etypes) {
  if (access.positioning == Positioning::explicit_offset) return access.offset;
  if (access.positioning == Positioning::shared_pointer) {
    return file.advance_shared_pointer(rank, etypes);
  }
  return std::exchange(file.own_pointer, file.own_pointer + etypes);
}

/// The last rank learns the total, and moves the shared pointer for all.
MPI_Offset claim_in_rank_order(Rank& rank, File& file, Count etypes) {
  Communicator& comm = *file.comm;
  const int last = comm.size() - 1;
  Count up_to_here = etypes;
  scan(rank, comm, &up_to_here, 1, MPI_INT64_T, MPI_SUM);
  MPI_Offset start = comm.rank == last ? file.advance_shared_pointer(rank, up_to_here) : 0;
  broadcast(rank, comm, std::as_writable_bytes(std::span(&start, 1)), last);
  return start + up_to_here - etypes;
}

std::unique_ptr<StorageRequest> start_at(Rank& rank, File& file, const FileAccess& access,
                                         MPI_Offset offset) {
  // `moved` stays inside: GCC 12.2 drops the initial value of a struct that a throwing call
  // assigns.
  MpiError failure;
  try {
    const bool needs_lock = file.is_atomic && rank.costs().ranks_run_at_once();
    const Descriptor lock =
        needs_lock ? file.disk.lock(access.direction == Direction::write) : Descriptor();
    const Moved moved =
        move_data(rank, file.disk, file.view, offset, access.direction, access.data);
    return rank.make_request<StorageRequest>(rank, file.disk.name(), moved);
  } catch (MpiError& error) {
    failure = std::move(error);
  }
  // MPI_Wait could not tell whose error this is.
  failure.site = file;
  return rank.make_request<StorageRequest>(rank, file.disk.name(), Moved(), std::move(failure));
}

std::unique_ptr<StorageRequest> start_alone(Rank& rank, File& file, const FileAccess& access) {
  const Count etypes = measure_access(file, access);
  return start_at(rank, file, access, claim_offset(rank, file, access, etypes));
}

void finish_access(Rank& rank, std::unique_ptr<StorageRequest> request, MPI_Status* status) {
  request->wait(rank);
  request->report(rank, status);
}

Task finish_together(CollectiveRequest& request, std::optional<MpiError> failure) {
  co_await request.team().all_done();
  Task sharing = share_failure(request.team(), std::move(failure));
  co_await sharing;
}

}  // namespace

void access_alone(Rank& rank, File& file, const FileAccess& access, MPI_Status* status) {
  finish_access(rank, start_alone(rank, file, access), status);
}

MPI_Request start_access(Rank& rank, File& file, const FileAccess& access) {
  return rank.requests.add(start_alone(rank, file, access));
}

void begin_together(Rank& rank, File& file, const FileAccess& access) {
  Count etypes = 0;
  succeed_together(rank, *file.comm, [&] {
    file.check_no_split_access();
    etypes = measure_access(file, access);
  });
  const MPI_Offset offset = access.positioning == Positioning::shared_pointer
                                ? claim_in_rank_order(rank, file, etypes)
                                : claim_offset(rank, file, access, etypes);
  file.split = {access.direction, access.positioning, start_at(rank, file, access, offset)};
}

void end_together(Rank& rank, File& file, Direction direction, Positioning positioning,
                  MPI_Status* status) {
  File::SplitAccess& split = file.split;
  if (!split.request || split.direction != direction || split.positioning != positioning) {
    throw MpiError{MPI_ERR_IO,
                   fmt::format("no such access to '{}' has been begun", file.disk.name())};
  }
  succeed_together(rank, *file.comm,
                   [&] { finish_access(rank, std::move(split.request), status); });
}

void access_together(Rank& rank, File& file, const FileAccess& access, MPI_Status* status) {
  begin_together(rank, file, access);
  end_together(rank, file, access.direction, access.positioning, status);
}

MPI_Request start_together(Rank& rank, File& file, const FileAccess& access) {
  std::unique_ptr<StorageRequest> own = start_alone(rank, file, access);
  auto request = rank.make_request<CollectiveRequest>(rank, *file.comm, file);
  request->outcome().size = own->size();
  Task task = finish_together(*request, own->failure());
  request->call().include(std::move(own));
  return CollectiveRequest::launch(std::move(request), std::move(task));
}

}  // namespace mpisim
