#pragma once

#include <functional>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

class Receive;
class Send;

/// Where --check, --buffering and --shuffle come into point-to-point communication. Without them a
/// rank has none. It is shown no transfer with MPI_PROC_NULL.
class Watcher {
 public:
  /// The send has its serial number, and is about to leave. True if it must not be buffered.
  virtual bool on_send(const Send& send) = 0;
  /// The receive is about to look for a message that has come. Gives the label to look for, and may
  /// wait a while before that.
  virtual Label on_receive(const Receive& receive) = 0;
  /// The same for a probe that has seen a message.
  virtual Label on_probe(const Label& wanted) = 0;
  /// The receive starts with the message of a matching probe.
  virtual void on_matched_receive(const Receive& receive, const Arrival& message) = 0;
  /// One call sends and receives.
  virtual void on_exchange(const TypedBuffer& outgoing, const TypedBuffer& incoming) = 0;

  /// A message is about to be matched. True if the watcher keeps it, to hand it in again later.
  virtual bool on_message(const Arrival& message) = 0;
  /// The receive and the send of the match just made, which truncates. Empty if it does not know.
  virtual std::vector<InvolvedCall> truncated_ends() const = 0;
  /// A sender wants its message back, which is about to be looked for.
  virtual void on_cancel(const Arrival& request) = 0;

  /// The program learns that the request is complete, or gives it up.
  virtual void on_conclusion(const Request& request) = 0;
  virtual void on_request_free(const Request& request) = 0;
  /// For MPI_Waitany and MPI_Testany: which of `count` requests to give, in place of `first`. It
  /// may wait a while.
  virtual int choose_request(int first, int count, const std::function<bool(int)>& is_complete) = 0;

 protected:
  ~Watcher() = default;
};

}  // namespace mpisim
