#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "mpi_frontend/world/call_lock.hpp"

namespace mpisim {

/// A transport in real time, whose waiting can be cut short by another thread.
class InterruptibleTransport : public Transport {
 public:
  /// Null once interrupted.
  virtual const Arrival* await_or_interruption(const WaitReason& reason) = 0;
  /// Ends the current wait of that kind, or else the next. Any thread may call it at any time.
  virtual void interrupt() = 0;

 protected:
  ~InterruptibleTransport() = default;
};

/// Of the threads that wait, one does so in the transport and keeps the lock, until another thread
/// wants it. The rest sleep until their wait is over, or until nobody watches the transport.
class RealCallLock final : public CallLock {
 public:
  explicit RealCallLock(InterruptibleTransport& transport) : transport_(transport) {}

  void lock(bool communicates) override;
  void unlock(bool communicates) override;
  Levels release() override;
  void retake(Levels levels) override;
  const Arrival* await(const WaitReason& reason) override;
  const Arrival* poll() override;

 private:
  struct Sleeper {
    const WaitReason& reason;
    std::condition_variable alarm;
    bool is_woken = false;
  };

  void wake(Sleeper& sleeper);
  void wake_the_finished();
  void sleep(const WaitReason& reason);

  InterruptibleTransport& transport_;
  std::mutex mutex_;
  std::atomic<std::thread::id> owner_;
  int levels_ = 0;
  std::atomic<int> wanting_ = 0;  ///< Threads on their way to the mutex, woken sleepers included.
  std::atomic<bool> is_in_transport_ = false;
  std::vector<Sleeper*> sleepers_;
};

}  // namespace mpisim
