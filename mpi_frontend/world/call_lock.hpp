#pragma once

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// Lets the threads of a rank into MPI one at a time, and lets the others in while one waits.
class CallLock {
 public:
  /// These nest. A call that `communicates` may have to wait for its moment in simulated time.
  virtual void lock(bool communicates) = 0;
  virtual void unlock(bool communicates) = 0;

  /// Gives up all of the calling thread's levels, and takes them again.
  struct Levels {
    int all = 0;
    int communicating = 0;
  };
  virtual Levels release() = 0;
  virtual void retake(Levels levels) = 0;

  /// As the transport's. `await` gives null if another thread may have ended the wait.
  virtual const Arrival* await(const WaitReason& reason) = 0;
  virtual const Arrival* poll() = 0;

 protected:
  ~CallLock() = default;
};

/// Holds a lock, if there is one, until it goes.
class HeldCallLock {
 public:
  HeldCallLock() = default;
  explicit HeldCallLock(CallLock* lock) { take(lock, false); }
  HeldCallLock(const HeldCallLock&) = delete;
  ~HeldCallLock() {
    if (lock_ != nullptr) [[unlikely]] {
      lock_->unlock(communicates_);
    }
  }

  void take(CallLock* lock, bool communicates) {
    if (lock != nullptr) [[unlikely]] {
      lock->lock(communicates);
      lock_ = lock;
      communicates_ = communicates;
    }
  }

 private:
  CallLock* lock_ = nullptr;
  bool communicates_ = false;
};

}  // namespace mpisim
