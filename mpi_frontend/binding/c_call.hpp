#pragma once

#include <memory>

#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {

/// The current rank, which its first call makes.
Rank& calling_rank();

/// One call through the C interface: it finds the rank, tells the clock, and turns an exception
/// into a call of an error handler.
class CCall {
 public:
  explicit CCall(const char* name) : name_(name) {}
  CCall(const CCall&) = delete;
  CCall& operator=(const CCall&) = delete;
  ~CCall() {
    if (outer_name_ == nullptr) return;
    rank_->call_name = outer_name_;
    rank_->clock().leave_call();
  }

  Rank& enter_anytime() { return *(rank_ = &calling_rank()); }

  Rank& enter_local() {
    rank_ = current_rank;
    if (rank_ == nullptr || rank_->phase != Rank::Phase::running) reject_phase();
    return *rank_;
  }

  Rank& enter() {
    Rank& caller = enter_local();
    outer_name_ = std::exchange(caller.call_name, name_);
    caller.clock().enter_call();
    return caller;
  }

  Rank& rank() const { return *rank_; }

  /// For a catch block. What is no error of MPI's, such as a callback's exception, is thrown on.
  [[gnu::cold]] void keep_error();
  /// Follows `keep_error`, outside the catch block, since a handler may switch to another rank.
  [[gnu::cold]] int raise_error(ErrorSite& site);

 private:
  [[noreturn]] void reject_phase();

  const char* name_;
  const char* outer_name_ = nullptr;  ///< Set while the clock knows that we are in a call.
  Rank* rank_ = nullptr;
  MpiError* error_ = nullptr;  ///< Owned, but raw, to keep its deletion out of every entry point.
};

/// The whole of a call that is not built.
int refuse_call(const char* name);

}  // namespace mpisim
