#pragma once

#include "mpi_frontend/world/call_lock.hpp"
#include "mpi_frontend/world/call_site.hpp"

// Both do nothing below MPI_THREAD_MULTIPLE.

namespace mpisim {

class Rank;

/// For a binding that reaches into the rank outside a call of the C interface.
class LockedRank {
 public:
  explicit LockedRank(Rank& rank);

  Rank& operator*() const { return rank_; }
  Rank* operator->() const { return &rank_; }

 private:
  Rank& rank_;
  HeldCallLock held_;
};

/// Lets other threads into MPI while a callback runs. It may need a lock, such as Python's, that
/// one of them holds on its way in.
class ProgramsTurn {
 public:
  ProgramsTurn();
  ProgramsTurn(const ProgramsTurn&) = delete;
  ~ProgramsTurn();

 private:
  Rank* rank_ = nullptr;
  CallSite site_;
  CallLock::Levels levels_;
};

template <class Callback, class... Arguments>
auto call_program(const Callback& callback, Arguments&&... arguments) {
  const ProgramsTurn turn;
  return callback(arguments...);
}

}  // namespace mpisim
