// MPI_Wait and MPI_Test, in all their forms.

#include <fmt/core.h>

#include "calls/requests.hpp"
#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/messaging/watcher.hpp"
#include "mpi_frontend/rank/error_codes.hpp"
#include "mpi_frontend/rank/lookups.hpp"

namespace mpisim {
namespace {

void store_empty_status(MPI_Status* status) {
  Outcome().store(status);
  if (status != nullptr) status->MPI_ERROR = MPI_SUCCESS;
}

bool ends_job(const ErrorHandler& handler) {
  return !handler.user && handler.predefined != MPI_ERRORS_RETURN;
}

/// Null for MPI_REQUEST_NULL and for a persistent request at rest.
Request* find_active(Rank& rank, MPI_Request handle, const char* argument) {
  if (handle == MPI_REQUEST_NULL) return nullptr;
  Request& request = find_request(rank, handle, argument);
  return request.is_active() ? &request : nullptr;
}

/// Hands the result of a complete request to the program. Even a failed one is used up.
void conclude(Rank& rank, Request& request, MPI_Request& handle, MPI_Status* status) {
  if (rank.watcher != nullptr) [[unlikely]] {
    rank.watcher->on_conclusion(request);
  }
  if (request.is_persistent()) {
    request.deactivate();
    return request.report(rank, status);
  }
  const auto owned = rank.requests.remove(std::exchange(handle, MPI_REQUEST_NULL));
  std::unique_ptr<MpiError> failure;
  try {
    request.report(rank, status);
  } catch (const MpiError& error) {
    failure = std::make_unique<MpiError>(error);
  }
  request.retire(rank);
  if (failure) throw MpiError(*failure);
}

/// The requests of one call.
class RequestArray {
 public:
  RequestArray(Rank& rank, std::span<MPI_Request> handles) : rank_(rank), handles_(handles) {
    for (int index = 0; index < size(); ++index) has_active_ |= active(index) != nullptr;
  }

  int size() const { return static_cast<int>(handles_.size()); }
  bool has_active() const { return has_active_; }

  /// Goes on from where it last stopped, so a whole wait looks at each request about once.
  bool all_are_done() {
    for (; first_pending_ < size(); ++first_pending_) {
      const Request* request = active(first_pending_);
      if (request != nullptr && request->is_pending()) return false;
    }
    return true;
  }

  /// MPI_UNDEFINED if there is none.
  int first_complete() const {
    for (int index = 0; index < size(); ++index) {
      if (is_complete(index)) return index;
    }
    return MPI_UNDEFINED;
  }
  bool any_is_done() const { return !has_active_ || first_complete() != MPI_UNDEFINED; }

  std::string describe() const {
    PendingList list(rank_);
    for (int index = 0; index < size(); ++index) {
      if (const Request* request = active(index)) list.add(*request);
    }
    return list.text();
  }

  void conclude_any(int& index, MPI_Status* status) {
    index = first_complete();
    if (index == MPI_UNDEFINED) return store_empty_status(status);
    if (rank_.watcher != nullptr) [[unlikely]] {
      index =
          rank_.watcher->choose_request(index, size(), [&](int each) { return is_complete(each); });
    }
    conclude(rank_, *active(index), handles_[index], status);
  }

  void conclude_all(MPI_Status* statuses) {
    for (int index = 0; index < size(); ++index) conclude_one(index, statuses, index);
    throw_if_any_failed();
  }

  void conclude_some(int& count, std::span<int> indices, MPI_Status* statuses) {
    count = has_active_ ? 0 : MPI_UNDEFINED;
    for (int index = 0; index < size(); ++index) {
      if (!is_complete(index)) continue;
      conclude_one(index, statuses, count);
      indices[count++] = index;
    }
    throw_if_any_failed();
  }

 private:
  Request* active(int index) const {
    return find_active(rank_, handles_[index], "an element of array_of_requests");
  }
  bool is_complete(int index) const {
    const Request* request = active(index);
    return request != nullptr && request->is_complete();
  }

  /// The statuses' error fields are written only if some request fails, and then all of them are.
  void conclude_one(int index, MPI_Status* statuses, int position) {
    MPI_Status* status = statuses != nullptr ? statuses + position : nullptr;
    Request* request = active(index);
    if (request == nullptr) return store_empty_status(status);
    int code = MPI_SUCCESS;
    try {
      conclude(rank_, *request, handles_[index], status);
    } catch (const MpiError& error) {
      // Nobody will read the statuses, and the error's own class says more than MPI_ERR_IN_STATUS.
      if (error.site && ends_job(error.site->error_handler)) throw;
      code = record_error(rank_, rank_.call_site.name, error);
      if (!failure_) note_first_failure(error, index, statuses, position);
    }
    if (failure_ && status != nullptr) status->MPI_ERROR = code;
  }

  void note_first_failure(const MpiError& error, int index, MPI_Status* statuses, int position) {
    failure_ = std::make_unique<MpiError>(
        MpiError{MPI_ERR_IN_STATUS, fmt::format("request {} failed: {}", index, error.message),
                 error.site, true, error.cure, error.other_calls});
    if (statuses == nullptr) return;
    for (MPI_Status& earlier : std::span(statuses, position)) earlier.MPI_ERROR = MPI_SUCCESS;
  }

  void throw_if_any_failed() const {
    if (failure_) throw MpiError(*failure_);
  }

  Rank& rank_;
  std::span<MPI_Request> handles_;
  bool has_active_ = false;
  int first_pending_ = 0;
  std::unique_ptr<MpiError> failure_;
};

void wait_for_any(Rank& rank, const RequestArray& requests) {
  wait_until(
      rank, [&] { return requests.any_is_done(); }, [&] { return requests.describe(); });
}

bool test_request(Rank& rank, const Request* request, MPI_Status* status) {
  if (request != nullptr) return test_once(rank, [&] { return request->is_complete(); });
  store_empty_status(status);
  return true;
}

}  // namespace

void calls::wait(Rank& rank, MPI_Request& request, MPI_Status* status) {
  Request* active = find_active(rank, request, "request");
  if (active == nullptr) return store_empty_status(status);
  wait_until(
      rank, [&] { return active->is_complete(); }, [&] { return "for " + active->describe(rank); });
  conclude(rank, *active, request, status);
}

void calls::test(Rank& rank, MPI_Request& request, int& flag, MPI_Status* status) {
  Request* active = find_active(rank, request, "request");
  flag = test_request(rank, active, status);
  if (flag && active != nullptr) conclude(rank, *active, request, status);
}

void calls::request_get_status(Rank& rank, Request* request, int& flag, MPI_Status* status) {
  Request* active = request != nullptr && request->is_active() ? request : nullptr;
  flag = test_request(rank, active, status);
  if (!flag || active == nullptr) return;
  if (rank.watcher != nullptr) rank.watcher->on_conclusion(*active);
  active->report(rank, status);
}

void calls::waitall(Rank& rank, std::span<MPI_Request> array_of_requests,
                    MPI_Status* array_of_statuses) {
  RequestArray requests(rank, array_of_requests);
  wait_until(
      rank, [&] { return requests.all_are_done(); }, [&] { return requests.describe(); });
  requests.conclude_all(array_of_statuses);
}

void calls::testall(Rank& rank, std::span<MPI_Request> array_of_requests, int& flag,
                    MPI_Status* array_of_statuses) {
  RequestArray requests(rank, array_of_requests);
  flag = test_once(rank, [&] { return requests.all_are_done(); });
  if (flag) requests.conclude_all(array_of_statuses);
}

void calls::waitany(Rank& rank, std::span<MPI_Request> array_of_requests, int& indx,
                    MPI_Status* status) {
  RequestArray requests(rank, array_of_requests);
  wait_for_any(rank, requests);
  requests.conclude_any(indx, status);
}

void calls::testany(Rank& rank, std::span<MPI_Request> array_of_requests, int& indx, int& flag,
                    MPI_Status* status) {
  RequestArray requests(rank, array_of_requests);
  indx = MPI_UNDEFINED;
  flag = test_once(rank, [&] { return requests.any_is_done(); });
  if (flag) requests.conclude_any(indx, status);
}

void calls::waitsome(Rank& rank, std::span<MPI_Request> array_of_requests, int& outcount,
                     std::span<int> array_of_indices, MPI_Status* array_of_statuses) {
  RequestArray requests(rank, array_of_requests);
  // All that has arrived counts, so that a busy peer cannot starve the others.
  drain_arrivals(rank);
  wait_for_any(rank, requests);
  requests.conclude_some(outcount, array_of_indices, array_of_statuses);
}

void calls::testsome(Rank& rank, std::span<MPI_Request> array_of_requests, int& outcount,
                     std::span<int> array_of_indices, MPI_Status* array_of_statuses) {
  RequestArray requests(rank, array_of_requests);
  drain_arrivals(rank);
  test_once(rank, [&] { return requests.any_is_done(); });
  requests.conclude_some(outcount, array_of_indices, array_of_statuses);
}

}  // namespace mpisim
