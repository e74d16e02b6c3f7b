#pragma once

#include <memory>

#include "mpi_frontend/binding/outer_caller.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/observation.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {

/// The current rank, which its first call makes.
Rank& calling_rank();

/// One call through the C interface: it finds the rank, tells the clock, and turns an exception
/// into a call of an error handler.
class CCall {
 public:
  CCall(const char* name, const void* return_address) : site_{name, return_address} {}
  CCall(const CCall&) = delete;
  CCall& operator=(const CCall&) = delete;
  ~CCall() {
    if (enclosing_.name == nullptr) return;
    rank_->call_site = enclosing_;
    if (rank_->observer != nullptr) rank_->observer->leave_call();
    rank_->clock().leave_call();
  }

  Rank& enter_anytime() {
    rank_ = &calling_rank();
    held_.take(rank_->call_lock, false);
    return *rank_;
  }

  Rank& enter_local(bool communicates = false) {
    rank_ = current_rank;
    if (rank_ == nullptr || rank_->phase != Rank::Phase::running) reject_phase();
    held_.take(rank_->call_lock, communicates);
    return *rank_;
  }

  Rank& enter() {
    Rank& caller = enter_local(true);
    if (outer_caller != nullptr) site_.caller = std::exchange(outer_caller, nullptr);
    enclosing_ = std::exchange(caller.call_site, site_);
    caller.clock().enter_call();
    if (caller.observer != nullptr) caller.observer->enter_call(caller.call_site);
    if (caller.background_duties != 0) serve_background(caller);
    return caller;
  }

  Rank& rank() const { return *rank_; }
  /// Right for local calls too, which Rank::call_site does not show.
  CallSite site() const { return {site_.name, outer_caller ? outer_caller : site_.caller}; }

  /// For a catch block. What is no error of MPI's, such as a callback's exception, is thrown on.
  [[gnu::cold]] void keep_error();
  /// Follows `keep_error`, outside the catch block, since a handler may switch to another rank.
  [[gnu::cold]] int raise_error(ErrorSite& owner);

 private:
  [[noreturn]] void reject_phase();
  /// Handles all that has come by the rank's time.
  [[gnu::cold]] static void serve_background(Rank& rank);

  CallSite site_;
  CallSite enclosing_{nullptr};  ///< Has a name while the clock knows that we are in a call.
  Rank* rank_ = nullptr;
  HeldCallLock held_;
  MpiError* error_ = nullptr;  ///< Owned, but raw, to keep its deletion out of every entry point.
};

/// The whole of a call that is not built.
int refuse_call(const char* name, const void* return_address);

}  // namespace mpisim
