#pragma once

#include <functional>
#include <list>

#include "simulator/kernel/courier.hpp"

namespace mpisim {

/// The ranks that wait for whatever else may still happen, as Backchannel::linger says. Each looks
/// again after twice as long, so it costs few events and overshoots by no more than it had to wait.
class Lingering {
 public:
  /// `count_polls` says how many of the pending events only end a poll.
  Lingering(EventQueue& events, Courier& courier, std::function<std::size_t()> count_polls)
      : events_(events), courier_(courier), count_polls_(std::move(count_polls)) {}

  void add(Mailbox& rank, Time patience, Cookie cookie);

 private:
  struct Look final : Event {
    Look(Lingering& all, Mailbox& waiting, Time limit, Cookie end)
        : owner(all), rank(waiting), start(waiting.clock), patience(limit), cookie(end) {}
    void happen(Time now) override { owner.look(*this, now); }

    Lingering& owner;
    Mailbox& rank;
    Time start;
    Time patience;
    Cookie cookie;
    std::list<Look>::iterator place;
  };

  void look(Look& look, Time now);
  void schedule(Look& look, Time after_start);

  EventQueue& events_;
  Courier& courier_;
  std::function<std::size_t()> count_polls_;
  std::list<Look> looks_;
};

}  // namespace mpisim
