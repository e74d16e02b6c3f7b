#pragma once

#include <queue>
#include <vector>

#include "models/timeline.hpp"

namespace mpisim {

class EventQueue final : public Timeline {
 public:
  void schedule(Time time, Precedence precedence, Event& event) override {
    entries_.push({time, precedence, &event});
  }

  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  Time next_time() const { return empty() ? Time::max() : entries_.top().time; }

  void run_next() {
    const Entry entry = entries_.top();
    entries_.pop();
    entry.event->happen(entry.time);
  }

 private:
  struct Entry {
    Time time;
    Precedence precedence;
    Event* event;

    /// One wide comparison has no branch to mispredict.
    __uint128_t key() const { return static_cast<__uint128_t>(time.count()) << 64 | precedence; }
    bool operator>(const Entry& other) const { return key() > other.key(); }
  };

  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> entries_;
};

}  // namespace mpisim
