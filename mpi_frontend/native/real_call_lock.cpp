#include "mpi_frontend/native/real_call_lock.hpp"

#include <algorithm>
#include <utility>

namespace mpisim {

void RealCallLock::lock(bool /*communicates*/) {
  if (owner_.load(std::memory_order_relaxed) != std::this_thread::get_id()) return retake({1});
  ++levels_;
}

void RealCallLock::unlock(bool /*communicates*/) {
  if (--levels_ == 0) release();
}

CallLock::Levels RealCallLock::release() {
  if (owner_.load(std::memory_order_relaxed) != std::this_thread::get_id()) return {-1};
  if (!sleepers_.empty()) {
    wake_the_finished();
    // One that is woken either watches the transport, or comes here and wakes the next.
    if (std::ranges::none_of(sleepers_, &Sleeper::is_woken)) wake(*sleepers_.front());
  }
  const Levels levels{std::exchange(levels_, 0)};
  owner_.store({}, std::memory_order_relaxed);
  mutex_.unlock();
  return levels;
}

void RealCallLock::retake(Levels levels) {
  if (levels.all < 0) return;
  if (!mutex_.try_lock()) {
    ++wanting_;
    if (is_in_transport_) transport_.interrupt();
    mutex_.lock();
    --wanting_;
  }
  owner_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  levels_ = levels.all;
}

const Arrival* RealCallLock::await(const WaitReason& reason) {
  wake_the_finished();
  // Set before `wanting_` is read, as `retake` does the reverse: one of the two sees the other.
  is_in_transport_ = true;
  const Arrival* arrival =
      wanting_ == 0 ? transport_.await_or_interruption(reason) : transport_.take();
  is_in_transport_.store(false, std::memory_order_relaxed);
  if (arrival == nullptr && wanting_ > 0) sleep(reason);
  return arrival;
}

const Arrival* RealCallLock::poll() {
  // A mutex is not fair, and a loop of tests would seldom let go of it for long enough.
  if (wanting_ > 0) {
    const Levels levels = release();
    std::this_thread::yield();
    retake(levels);
  }
  return transport_.poll();
}

void RealCallLock::wake(Sleeper& sleeper) {
  sleeper.is_woken = true;
  ++wanting_;
  sleeper.alarm.notify_one();
}

void RealCallLock::wake_the_finished() {
  for (Sleeper* sleeper : sleepers_) {
    if (!sleeper->is_woken && sleeper->reason.is_over()) wake(*sleeper);
  }
}

void RealCallLock::sleep(const WaitReason& reason) {
  Sleeper sleeper{reason};
  sleepers_.push_back(&sleeper);
  const int levels = std::exchange(levels_, 0);
  owner_.store({}, std::memory_order_relaxed);
  // The sleepers' pointers to this frame must not outlive it.
  int cancellation = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  std::unique_lock held(mutex_, std::adopt_lock);
  sleeper.alarm.wait(held, [&] { return sleeper.is_woken; });
  held.release();
  pthread_setcancelstate(cancellation, nullptr);
  --wanting_;
  owner_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  levels_ = levels;
  std::erase(sleepers_, &sleeper);
}

}  // namespace mpisim
