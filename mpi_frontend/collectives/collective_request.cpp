#include "mpi_frontend/collectives/collective_request.hpp"
#include "mpi_frontend/messaging/stall_inquiry.hpp"

#include <fmt/core.h>

namespace mpisim {

CollectiveRequest::CollectiveRequest(Rank& rank, Communicator& comm, ErrorSite& site)
    : comm_(comm),
      site_(site),
      kept_(comm.peers().size()),
      call_(rank, comm),
      local_call_(call_, comm.local_half()),
      team_(call_),
      local_team_(local_call_) {
  begin();
}

MPI_Request CollectiveRequest::launch(std::unique_ptr<CollectiveRequest> request, Task task) {
  CollectiveRequest& launched = *request;
  launched.task_.emplace(launched.complete_after(std::move(task)));
  const MPI_Request handle = launched.call_.caller().requests.add(std::move(request));
  launched.task_->start();
  return handle;
}

/// Completing does not delete the request, and with it this task, since it cannot have been freed.
Task CollectiveRequest::complete_after(Task task) {
  Rank& rank = call_.caller();
  ++rank.background_duties;
  try {
    co_await task;
    call_.throw_deferred_error();
  } catch (const MpiError& error) {
    failure_ = error;
    failure_->site = site_;
  } catch (...) {
    other_exception_ = std::current_exception();
  }
  --rank.background_duties;
  rank.paused_task = nullptr;
  complete(rank);
}

void CollectiveRequest::report(Rank& rank, MPI_Status* status) {
  Request::report(rank, status);
  if (failure_) throw MpiError(*failure_);
  if (other_exception_) std::rethrow_exception(other_exception_);
}

std::string CollectiveRequest::describe(Rank& rank) const {
  if (!is_pending()) return made_by.name;
  const std::string wait = call_.describe_wait();
  note_start_of_collective(rank, made_by);
  return fmt::format("{}, which waits {}", made_by.name, wait);
}

}  // namespace mpisim
