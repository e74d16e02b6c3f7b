#pragma once

#include <memory>
#include <string>

#include "mpi_frontend/containers/block_pool.hpp"
#include "mpi_frontend/containers/intrusive_list.hpp"
#include "mpi_frontend/objects/error.hpp"
#include "mpi_frontend/objects/status.hpp"

namespace mpisim {

class Rank;
class RequestSet;

/// An operation that completes later. A blocking call keeps its own on the stack; the others come
/// from Rank::make_request. A new kind calls `begin` and `complete`, and MPI_Wait does the rest.
class Request : public Pooled, public ListLinks<Request> {
 public:
  Request() = default;
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  virtual ~Request() = default;

  bool is_active() const { return state_ != State::inactive; }
  bool is_pending() const { return state_ == State::pending; }
  bool is_complete() const { return state_ == State::complete; }

  bool is_persistent() const { return persistent_; }
  void make_persistent() { persistent_ = true; }
  /// A persistent request rests between its completion and its next start.
  void deactivate() { state_ = State::inactive; }

  virtual void start(Rank&) { begin(); }
  /// Asks an active request to complete as cancelled, which it is free not to do.
  virtual void cancel(Rank&) {}
  /// Gives the status of a complete request, unless that is null, and throws if it failed.
  virtual void report(Rank&, MPI_Status* status) { outcome_.store(status); }
  /// The last call before a request that had a handle is deleted.
  virtual void retire(Rank&) {}
  /// Whether MPI_Finalize must wait for it even though the program has freed it.
  virtual bool delays_finalize() const { return false; }
  /// Whether the other ranks depend on it, so that it can be neither freed nor cancelled.
  virtual bool is_collective() const { return false; }
  /// Such as "a receive from rank 1, tag 7, on MPI_COMM_WORLD".
  virtual std::string describe(Rank&) const = 0;

  /// Has no caller if the request lies on the stack of a blocking call.
  CallSite made_by;

 protected:
  void begin() {
    state_ = State::pending;
    outcome_ = {};
  }
  /// May delete the request, so it must be the last thing that is done with it.
  void complete(Rank& rank);

  Outcome& outcome() { return outcome_; }

 private:
  friend class RequestSet;
  enum class State : std::uint8_t { inactive, pending, complete };

  RequestSet* owner_ = nullptr;
  Outcome outcome_;
  State state_ = State::inactive;
  bool persistent_ = false;
};

/// Owns requests that have no handle until they complete.
class RequestSet {
 public:
  RequestSet() = default;
  RequestSet(const RequestSet&) = delete;
  RequestSet& operator=(const RequestSet&) = delete;
  virtual ~RequestSet() {
    while (!empty()) take(*pending_.first());
  }

  bool empty() const { return pending_.empty(); }
  const IntrusiveList<Request>& pending() const { return pending_; }

  void adopt(Rank& rank, std::unique_ptr<Request> request) {
    if (!request->is_pending()) return on_complete(rank, std::move(request));
    request->owner_ = this;
    pending_.push_back(*request.release());
  }

  std::unique_ptr<Request> take(Request& request) {
    pending_.remove(request);
    request.owner_ = nullptr;
    return std::unique_ptr<Request>(&request);
  }

 private:
  friend class Request;
  /// Runs while an arrival is handled: it may send, but must not wait.
  virtual void on_complete(Rank& rank, std::unique_ptr<Request> request) { request->retire(rank); }

  IntrusiveList<Request> pending_;
};

inline void Request::complete(Rank& rank) {
  state_ = State::complete;
  if (RequestSet* owner = owner_) owner->on_complete(rank, owner->take(*this));
}

}  // namespace mpisim
