#pragma once

#include "mpi_frontend/world/call_lock.hpp"
#include "support/quantities.hpp"

namespace mpisim {

/// What takes over a rank's clock and its waiting once the program has started a thread. All of it
/// concerns the calling thread. Only the holder of the lock may use the gate.
class ThreadedRank : public CallLock {
 public:
  virtual Time now() = 0;
  virtual void sleep(Time duration) = 0;
  /// Work that the program declares.
  virtual void charge(Time work) = 0;

  /// All work so far, measured or declared.
  virtual Time work_done() = 0;
  /// What the CPU clocks show.
  virtual Time time_awake(bool of_all_threads) = 0;

  /// False in our own code, for which libc must be the real one.
  virtual bool serves_caller() const = 0;

 protected:
  ~ThreadedRank() = default;
};

}  // namespace mpisim
