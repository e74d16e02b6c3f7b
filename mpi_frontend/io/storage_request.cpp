#include "mpi_frontend/io/storage_request.hpp"

#include "mpi_frontend/messaging/progress.hpp"

namespace mpisim {

StorageRequest::StorageRequest(Rank& rank, std::string file_name, Moved moved,
                               std::optional<MpiError> failure)
    : file_name_(std::move(file_name)), failure_(std::move(failure)) {
  begin();
  outcome().size = moved.in_memory;
  rank.costs().use_storage(moved.in_file, cookie());
}

void StorageRequest::wait(Rank& rank) const {
  wait_until(
      rank, [&] { return !is_pending(); }, [&] { return "for " + describe(rank); });
}

void StorageRequest::report(Rank& rank, MPI_Status* status) {
  Request::report(rank, status);
  if (failure_) throw MpiError(*failure_);
}

std::string StorageRequest::describe(Rank&) const {
  return "an operation on the file '" + file_name_ + "'";
}

void visit_storage(Rank& rank, const DiskFile& disk) {
  StorageRequest(rank, disk.name()).wait(rank);
  rank.costs().catch_up();
}

}  // namespace mpisim
