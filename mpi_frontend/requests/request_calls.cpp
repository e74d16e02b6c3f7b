#include <fmt/core.h>

#include "calls/requests.hpp"
#include "mpi_frontend/messaging/watcher.hpp"
#include "mpi_frontend/rank/lookups.hpp"

namespace mpisim {
namespace {

Request& find_startable(Rank& rank, MPI_Request handle, const char* argument) {
  Request& request = find_request(rank, handle, argument);
  if (request.is_persistent() && !request.is_active()) return request;
  const char* fault = request.is_persistent() ? "is already active" : "is not persistent";
  throw MpiError{MPI_ERR_REQUEST, fmt::format("{} {}", argument, fault)};
}

Request& find_own(Rank& rank, MPI_Request handle) {
  Request& request = find_request(rank, handle, "request");
  if (!request.is_collective()) return request;
  throw MpiError{MPI_ERR_REQUEST, "request is that of a collective call, and must be completed"};
}

}  // namespace

void calls::start(Rank& rank, MPI_Request& request) {
  find_startable(rank, request, "request").start(rank);
}

void calls::startall(Rank& rank, std::span<MPI_Request> array_of_requests) {
  constexpr const char* argument = "an element of array_of_requests";
  for (const MPI_Request handle : array_of_requests) find_startable(rank, handle, argument);
  for (const MPI_Request handle : array_of_requests) {
    find_startable(rank, handle, argument).start(rank);
  }
}

void calls::cancel(Rank& rank, MPI_Request& request) {
  Request& found = find_own(rank, request);
  if (!found.is_active()) throw MpiError{MPI_ERR_REQUEST, "request has not been started"};
  found.cancel(rank);
}

void calls::request_free(Rank& rank, MPI_Request& request) {
  const Request& freed = find_own(rank, request);
  if (rank.watcher != nullptr) rank.watcher->on_request_free(freed);
  rank.freed_requests.adopt(rank, rank.requests.remove(std::exchange(request, MPI_REQUEST_NULL)));
}

}  // namespace mpisim
