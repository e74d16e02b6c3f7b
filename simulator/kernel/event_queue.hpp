#pragma once

#include <algorithm>
#include <vector>

#include "models/timeline.hpp"
#include "support/prefetch.hpp"

namespace mpisim {

/// Pending events, dealt into sorted runs as in patience sorting, and merged by a heap of the runs.
///
/// Ranks that do alike schedule their events nearly in order, so a million of them make a handful
/// of runs; n events in random order make about 2 sqrt(n). A run also shows which events come next,
/// so their memory can be fetched while earlier ones happen.
class EventQueue final : public Timeline {
 public:
  EventQueue() {
    open_run(Time::max(), 0);
    leave_run_open();
  }

  void schedule(Time time, Precedence precedence, Event& event) override {
    const Entry entry{{time, precedence}, &event};
    const Key key = entry.key();
    const auto fitting =
        std::ranges::partition_point(tails_, [key](Key tail) { return tail > key; });
    const std::size_t run = fitting - tails_.begin();
    if (fitting == tails_.end()) {
      open_run(time, precedence);
    } else {
      *fitting = key;
    }
    if (size_++ == 0) heads_.front() = {entry, run};
    runs_[run].push(entry);
  }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t run_count() const { return tails_.size(); }
  Time next_time() const { return heads_.front().time; }

  void run_next() {
    const std::size_t first = heads_.front().run;
    Run& run = runs_[first];
    const Entry entry = run.pop();
    if (--size_ == 0) {
      leave_run_open();
    } else if (run.size() == 0) {
      close_run();
    } else {
      replace_first_head(run[0].time, run[0].precedence, first);
      look_ahead(run);
    }
    entry.event->happen(entry.time);
  }

 private:
  /// Time and precedence in one wide number, whose comparison has no branch to mispredict.
  using Key = __uint128_t;

  struct Moment {
    Time time;
    Precedence precedence;

    Key key() const { return static_cast<Key>(time.count()) << 64 | precedence; }
  };

  struct Entry : Moment {
    Event* event;
  };

  /// Entries in ascending order, in a ring whose capacity is a power of two.
  class Run {
   public:
    std::size_t size() const { return end_ - begin_; }
    const Entry& operator[](std::size_t place) const { return ring_[(begin_ + place) & mask_]; }
    Entry pop() { return ring_[begin_++ & mask_]; }
    void push(const Entry& entry) {
      if (size() > mask_) grow();
      ring_[end_++ & mask_] = entry;
    }
    /// For an empty run: starts again where the cache is warm, and gives up a large ring.
    void rewind();

   private:
    static constexpr std::size_t smallest_ring = 8;
    void grow();

    std::vector<Entry> ring_ = std::vector<Entry>(smallest_ring);
    std::size_t mask_ = smallest_ring - 1;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
  };

  struct Head : Moment {
    std::size_t run;
  };

  /// Each step needs what the one before has fetched. The distances are tuned by measurement.
  static void look_ahead(const Run& run) {
    constexpr std::size_t near = 1;
    constexpr std::size_t far = 4;
    constexpr std::size_t farthest = 8;
    if (run.size() > farthest) Footprint{run[farthest].event, Event::prefetched_bytes}.prefetch();
    if (run.size() > far) run[far].event->foresee(Event::Distance::far);
    if (run.size() > near) run[near].event->foresee(Event::Distance::near);
  }

  /// An empty queue keeps one run, which any event fits, since a small job empties it all the time.
  void leave_run_open() {
    runs_.front().rewind();
    tails_.front() = 0;
    heads_.front().time = Time::max();
  }
  void open_run(Time time, Precedence precedence);
  void close_run();
  void replace_first_head(Time time, Precedence precedence, std::size_t run);

  /// The last key of each run in use. They descend, so the run that ends first is the last one.
  std::vector<Key> tails_;
  std::vector<Run> runs_;    ///< In the order of `tails_`, and then the spare ones.
  std::vector<Head> heads_;  ///< A binary heap, with the least key first.
  std::size_t size_ = 0;
};

}  // namespace mpisim
