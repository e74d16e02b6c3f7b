#include "mpi_frontend/messaging/collective_call.hpp"

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/messaging/receive.hpp"
#include "mpi_frontend/messaging/send.hpp"

namespace mpisim {

void CollectiveCall::start_send(const TypedBuffer& data, int to) {
  const Endpoint endpoint{comm_, to, tag_, Channel::collective};
  if (send_at_once(caller_, data, endpoint)) return;
  auto request = caller_.make_request<Send>(data, endpoint);
  request->start(caller_);
  adopt(caller_, std::move(request));
}

void CollectiveCall::start_receive(const TypedBuffer& data, int from) {
  const Endpoint endpoint{comm_, from, tag_, Channel::collective};
  auto request = caller_.make_request<Receive>(data, endpoint);
  request->start(caller_);
  adopt(caller_, std::move(request));
}

void CollectiveCall::on_complete(Rank& rank, std::unique_ptr<Request> request) {
  try {
    request->report(rank, nullptr);
  } catch (MpiError& error) {
    error.site = {};  // It may be a communicator that the program has never seen.
    defer_error(std::move(error));
  }
  request.reset();
  if (paused_ && empty()) std::exchange(paused_, nullptr).resume();
}

void CollectiveCall::defer_error(MpiError error) {
  auto& first = outermost_.first_error_;
  if (!first) first = std::make_unique<MpiError>(std::move(error));
}

void CollectiveCall::run(Task task) {
  task.start();
  wait_until(
      caller_, [&] { return task.is_done(); }, [&] { return "waiting " + describe_wait(); });
  caller_.paused_task = nullptr;
  task.rethrow_failure();
  throw_deferred_error();
}

void CollectiveCall::throw_deferred_error() {
  if (first_error_) throw MpiError(*std::exchange(first_error_, nullptr));
}

std::string CollectiveCall::describe_wait() const { return PendingList(caller_, *waiting_).text(); }

void CollectiveCall::abandon_transfers() {
  while (!empty()) {
    std::unique_ptr<Request> request = take(*pending().first());
    // A send cannot be cancelled here: that takes the transport, and an exception is in flight.
    if (!request->delays_finalize()) request->cancel(caller_);
    caller_.freed_requests.adopt(caller_, std::move(request));
  }
}

}  // namespace mpisim
