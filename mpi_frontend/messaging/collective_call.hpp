#pragma once

#include <coroutine>
#include <memory>

#include "mpi_frontend/messaging/task.hpp"
#include "mpi_frontend/messaging/transfer.hpp"

namespace mpisim {

/// One rank's share of one collective operation: the messages that its Task may send and await.
/// Algorithms use it through a collectives::Team.
///
/// Peers are ranks of the remote group on an intercommunicator, and may be MPI_PROC_NULL.
class CollectiveCall final : private RequestSet {
 public:
  /// Awaits all the transfers that have been started.
  struct [[nodiscard]] AllDone {
    CollectiveCall* call;

    bool await_ready() const { return call->empty(); }
    void await_suspend(std::coroutine_handle<> task) const {
      call->paused_ = task;
      call->caller_.paused_task = task.address();
      call->outermost_.waiting_ = call;
    }
    void await_resume() const {}
  };

  CollectiveCall(Rank& caller, Communicator& comm)
      : caller_(caller), comm_(comm), outermost_(*this), tag_(comm.next_collective_tag()) {
    observe_collective(caller, comm);
  }
  /// For a phase of `outer` on another communicator, such as an intercommunicator's local half.
  /// Its tasks are awaited by those of `outer`.
  CollectiveCall(CollectiveCall& outer, Communicator& comm)
      : caller_(outer.caller_), comm_(comm), outermost_(outer.outermost_), tag_(outer.tag_) {}
  ~CollectiveCall() override {
    if (!empty()) abandon_transfers();
  }

  Rank& caller() const { return caller_; }
  Communicator& comm() const { return comm_; }
  int rank() const { return comm_.rank; }

  void start_send(const TypedBuffer& data, int to);
  void start_receive(const TypedBuffer& data, int from);
  /// Makes `all_done` await a request of another kind too.
  void include(std::unique_ptr<Request> request) { adopt(caller_, std::move(request)); }
  AllDone all_done() { return {this}; }

  /// Blocks until the task has ended. A truncated message is thrown only then, so that the other
  /// ranks are not left waiting.
  void run(Task task);
  /// Keeps the first error for `run` to throw.
  void defer_error(MpiError error);
  void throw_deferred_error();
  /// What the paused task waits for, as PendingList words it.
  std::string describe_wait() const;

 private:
  void on_complete(Rank& rank, std::unique_ptr<Request> request) override;
  void abandon_transfers();

  Rank& caller_;
  Communicator& comm_;
  CollectiveCall& outermost_;
  int tag_;
  std::coroutine_handle<> paused_;
  // These two are used in the outermost call alone.
  CollectiveCall* waiting_ = nullptr;
  std::unique_ptr<MpiError> first_error_;
};

}  // namespace mpisim
