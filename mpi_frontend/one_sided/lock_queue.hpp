#pragma once

#include <list>
#include <optional>

namespace mpisim {

/// The lock on one rank's part of a window. It is granted in the order of the requests, so a stream
/// of shared locks cannot starve an exclusive one.
class LockQueue {
 public:
  void request(int origin, bool is_exclusive) { waiting_.push_back({origin, is_exclusive}); }
  /// For a shared lock of an origin that holds another. In line, it could wait for an exclusive
  /// request that in turn waits for that other lock.
  void request_first(int origin) { waiting_.push_front({origin, false}); }
  void release() { --holders_; }

  /// The next origin that may have the lock, which from now on it holds.
  std::optional<int> grant_next() {
    if (waiting_.empty()) return {};
    const Claim next = waiting_.front();
    if (holders_ > 0 && (next.is_exclusive || is_exclusive_)) return {};
    waiting_.pop_front();
    is_exclusive_ = next.is_exclusive;
    ++holders_;
    return next.origin;
  }

 private:
  struct Claim {
    int origin;
    bool is_exclusive;
  };

  std::list<Claim> waiting_;
  int holders_ = 0;
  bool is_exclusive_ = false;  ///< Of the holders, if there are any.
};

}  // namespace mpisim
