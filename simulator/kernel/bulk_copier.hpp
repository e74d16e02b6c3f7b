#pragma once

#include <pthread.h>

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>

#include "support/quantities.hpp"

namespace mpisim {

/// Puts off the copies of large transfers, whose data nobody may touch until they complete. Once
/// megabytes are waiting, a second thread works them off while the simulation goes on.
class BulkCopier {
 public:
  /// Copies count from 1, in the order in which they were put off.
  using Number = std::uint64_t;

  BulkCopier() = default;
  BulkCopier(const BulkCopier&) = delete;
  ~BulkCopier();

  /// Both buffers must stay where they are until the copy is finished.
  void put_off(const std::byte* from, std::span<std::byte> into);
  Number latest() const { return latest_; }
  /// Returns when this copy and all earlier ones are made.
  void finish(Number copy) {
    if (copy > finished_) help_until(copy);
  }

 private:
  struct Copy {
    const std::byte* from;
    std::span<std::byte> into;
  };

  void help_until(Number copy);
  void wake_worker();
  void work();
  void make_next_copy(std::unique_lock<std::mutex>& lock);

  // The simulation's thread alone uses these.
  Number latest_ = 0;
  Number finished_ = 0;
  bool may_start_worker_ = true;
  std::optional<pthread_t> worker_;

  std::mutex mutex_;
  std::condition_variable work_waits_;
  std::condition_variable copy_made_;
  std::deque<Copy> waiting_;
  Bytes bytes_waiting_ = 0;
  Number begun_ = 0;
  Number in_workers_hands_ = 0;  ///< 0 for none.
  bool worker_sleeps_ = true;
  bool is_closing_ = false;
};

}  // namespace mpisim
