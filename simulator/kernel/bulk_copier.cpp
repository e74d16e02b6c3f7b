#include "simulator/kernel/bulk_copier.hpp"

#include <csignal>
#include <utility>

#include "simulator/kernel/bulk_copy.hpp"
#include "support/libc_function.hpp"
#include "support/usable_cores.hpp"

namespace mpisim {
namespace {

/// Some hundred microseconds of work, against the ten or so that waking a thread takes.
constexpr Bytes worth_a_second_thread = 2 << 20;

/// A buffer that is too short should crash the rank that uses it now, not whichever runs later.
void touch_end(const std::byte* buffer, Bytes size) {
  static_cast<void>(*reinterpret_cast<const volatile char*>(buffer + size - 1));
}

}  // namespace

BulkCopier::~BulkCopier() {
  if (!worker_) return;
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  work_waits_.notify_one();
  pthread_join(*worker_, nullptr);
}

void BulkCopier::put_off(const std::byte* from, std::span<std::byte> into) {
  touch_end(from, into.size());
  touch_end(into.data(), into.size());
  ++latest_;
  std::unique_lock lock(mutex_);
  waiting_.push_back({from, into});
  bytes_waiting_ += into.size();
  if (bytes_waiting_ < worth_a_second_thread || !std::exchange(worker_sleeps_, false)) return;
  lock.unlock();
  wake_worker();
}

void BulkCopier::wake_worker() {
  work_waits_.notify_one();
  if (!std::exchange(may_start_worker_, false) || usable_cores() < 2) return;
  // The program's signals are for its own thread.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  // The interposed function would take it for a thread of the running rank.
  auto* const create = libc_function<decltype(pthread_create)>("pthread_create");
  const auto begin = [](void* copier) -> void* {
    static_cast<BulkCopier*>(copier)->work();
    return nullptr;
  };
  // If the host allows no further thread, `finish` makes all the copies.
  if (pthread_t worker{}; create(&worker, nullptr, begin, this) == 0) worker_ = worker;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void BulkCopier::help_until(Number copy) {
  std::unique_lock lock(mutex_);
  while ((finished_ = in_workers_hands_ != 0 ? in_workers_hands_ - 1 : begun_) < copy) {
    if (waiting_.empty()) {
      copy_made_.wait(lock);
    } else {
      make_next_copy(lock);
    }
  }
}

void BulkCopier::work() {
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    if (waiting_.empty()) {
      worker_sleeps_ = true;
      work_waits_.wait(lock);
    } else {
      in_workers_hands_ = begun_ + 1;
      make_next_copy(lock);
      in_workers_hands_ = 0;
      copy_made_.notify_one();
    }
  }
}

void BulkCopier::make_next_copy(std::unique_lock<std::mutex>& lock) {
  const Copy copy = waiting_.front();
  waiting_.pop_front();
  bytes_waiting_ -= copy.into.size();
  ++begun_;
  lock.unlock();
  copy_past_cache(copy.from, copy.into);
  lock.lock();
}

}  // namespace mpisim
