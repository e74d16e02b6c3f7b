#include "mpi_frontend/requests/generalized_request.hpp"

#include <unordered_map>
#include <vector>

#include "calls/requests.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim {
namespace {

class GeneralizedRequest final : public Request {
 public:
  explicit GeneralizedRequest(RequestCallbacks callbacks) : callbacks_(std::move(callbacks)) {
    begin();
  }

  using Request::complete;

  void cancel(Rank&) override {
    if (callbacks_.cancel)
      check_callback(call_program(callbacks_.cancel, is_complete()), "cancel_fn");
  }

  void report(Rank&, MPI_Status* status) override {
    MPI_Status answer{};
    Outcome().store(&answer);
    const int code = callbacks_.query ? call_program(callbacks_.query, answer) : MPI_SUCCESS;
    Outcome::of(answer).store(status);
    check_callback(code, "query_fn");
  }

  void retire(Rank&) override {
    if (callbacks_.free) check_callback(call_program(callbacks_.free), "free_fn");
  }

  std::string describe(Rank&) const override { return "a generalized request"; }

 private:
  RequestCallbacks callbacks_;
};

/// The program may free a request, and complete it later through a copy of its handle.
struct IncompleteRequests : RankPart {
  std::unordered_map<MPI_Request, GeneralizedRequest*> by_handle;
};

}  // namespace

MPI_Request start_generalized_request(Rank& rank, RequestCallbacks callbacks) {
  auto request = rank.make_request<GeneralizedRequest>(std::move(callbacks));
  GeneralizedRequest* started = request.get();
  MPI_Request handle = rank.requests.add(std::move(request));
  // A handle that still stands for a freed request cannot serve. Its slot is kept from reuse until
  // one is found that can.
  std::vector<MPI_Request> unusable;
  while (!rank.part<IncompleteRequests>().by_handle.emplace(handle, started).second) {
    unusable.push_back(handle);
    handle = rank.requests.add(std::move(*rank.requests.find(handle)));
  }
  for (const MPI_Request each : unusable) rank.requests.remove(each);
  return handle;
}

void calls::grequest_start(Rank& rank, MPI_Grequest_query_function* query_fn,
                           MPI_Grequest_free_function* free_fn,
                           MPI_Grequest_cancel_function* cancel_fn, void* extra_state,
                           MPI_Request& request) {
  RequestCallbacks callbacks;
  if (query_fn != nullptr) {
    callbacks.query = [=](MPI_Status& status) { return query_fn(extra_state, &status); };
  }
  if (free_fn != nullptr) callbacks.free = [=] { return free_fn(extra_state); };
  if (cancel_fn != nullptr) {
    callbacks.cancel = [=](bool is_complete) { return cancel_fn(extra_state, is_complete); };
  }
  request = start_generalized_request(rank, std::move(callbacks));
}

void calls::grequest_complete(Rank& rank, MPI_Request request) {
  auto& incomplete = rank.part<IncompleteRequests>().by_handle;
  const auto found = incomplete.find(request);
  if (found == incomplete.end()) {
    throw MpiError{MPI_ERR_REQUEST, "request is not an incomplete generalized request"};
  }
  incomplete.extract(found).mapped()->complete(rank);
}

}  // namespace mpisim
