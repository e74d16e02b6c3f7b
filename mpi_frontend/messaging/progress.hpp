#pragma once

#include <string>

#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/rank/rank.hpp"

// Nothing moves in the background: a rank handles arrivals while it waits or tests.

namespace mpisim {

void handle_arrival(Rank& rank, const Arrival& arrival);

/// Handles all that has arrived, which takes no time.
void drain_arrivals(Rank& rank);

/// What the next arrival will need, if it is for the oldest receive.
void note_footprints(const Rank& rank, WaitReason::Footprints& footprints);

void explain_wait(Rank& rank, const WaitReason& reason, Stall& stall);

/// The name of the current call, and then what `details()` gives.
template <class Condition, class Details>
class CallWaits final : public WaitReason {
 public:
  CallWaits(Rank& rank, const Condition& is_done, const Details& details)
      : rank_(rank), is_done_(is_done), details_(details) {}
  bool is_over() const override { return is_done_(); }
  std::string describe() const override { return rank_.call_site.name + (" " + details_()); }
  void explain(Stall& stall) const override { explain_wait(rank_, *this, stall); }

 private:
  Rank& rank_;
  const Condition& is_done_;
  const Details& details_;
};

/// Blocks until `is_done()`. After a deadlock, `details()` gives the std::string that follows the
/// call's name, such as "from rank 1, tag 7, on MPI_COMM_WORLD".
template <class Condition, class Details>
void wait_until(Rank& rank, const Condition& is_done, const Details& details) {
  CallWaits reason(rank, is_done, details);
  while (!is_done()) {
    note_footprints(rank, reason.footprints);
    handle_arrival(rank, rank.transport().await(reason));
  }
}

/// For MPI_Test and its like: whether `is_done()`, after handling what has arrived. Failing lets
/// some time pass, so call it once in an MPI call.
template <class Condition>
bool test_once(Rank& rank, const Condition& is_done) {
  if (is_done()) return true;
  drain_arrivals(rank);
  if (is_done()) return true;
  const Arrival* arrival = rank.transport().poll();
  if (arrival == nullptr) return false;
  handle_arrival(rank, *arrival);
  drain_arrivals(rank);
  return is_done();
}

/// Lists pending requests for a deadlock message: "for a receive from ...; a send to ...".
class PendingList {
 public:
  explicit PendingList(Rank& rank) : rank_(rank) {}
  PendingList(Rank& rank, const RequestSet& requests);

  void add(const Request& request);
  std::string text() const;

 private:
  Rank& rank_;
  std::string shown_;
  int count_ = 0;
};

}  // namespace mpisim
