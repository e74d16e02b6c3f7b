#include "simulator/kernel/polling_watch.hpp"

#include <limits>

#include "simulator/kernel/simulation.hpp"

namespace mpisim {
namespace {

// Counts, unlike wall time, give the same warning in each run and in both isolations.
constexpr std::int64_t least_polls_per_round = 25'000;
constexpr std::int64_t polls_per_round_and_rank = 16;
constexpr int idle_rounds_before_asking = 3;
constexpr int polls_asked_about = 4;
/// A loop that reads the clock may well wait for a timer, so it gets longer.
constexpr Time patience_with_timers = std::chrono::seconds(10);
/// Less than this is the loop itself, and the host's interrupts.
constexpr Time least_work_per_poll = std::chrono::microseconds(1);

}  // namespace

void PollingWatch::saw_failed_poll(const SimulatedRank& rank, bool reads_clock) {
  if (++polls_ == polls_per_round_) simulation_.events_.schedule(rank.clock, 0, *this);
  saw_clock_ |= reads_clock;
  if (rank.id >= std::ssize(polls_of_rank_) || polls_of_rank_[rank.id] == polls_asked_about) return;
  ++polls_of_rank_[rank.id];
  if (is_asking_) answers_.push_back(simulation_.diagnoser_.ask_poller(rank));
}

bool PollingWatch::was_round_idle() const {
  if (simulation_.totals_.messages != messages_before_ || work_ > polls_ * least_work_per_poll ||
      polls_of_rank_.size() != simulation_.ranks_.size()) {
    return false;
  }
  std::size_t pollers = 0;
  for (const SimulatedRank& rank : simulation_.ranks_) {
    // A rank with threads seems at rest between its polls.
    const bool has_polled = polls_of_rank_[rank.id] > 0;
    if (!has_polled && !rank.is_at_rest()) return false;
    if (has_polled) ++pollers;
  }
  // Each has its alarm, whether it polls or naps. Any other event is a transfer.
  return pollers > 0 && simulation_.events_.size() - simulation_.idle_events_ <= pollers;
}

void PollingWatch::happen(Time now) {
  const std::size_t ranks = simulation_.ranks_.size();
  polls_per_round_ = least_polls_per_round + polls_per_round_and_rank * ranks;
  if (!was_round_idle()) {
    idle_rounds_ = 0;
    idle_since_ = now;
    is_asking_ = false;
  } else if (is_asking_) {
    simulation_.diagnoser_.warn_of_polling(std::move(answers_), now - idle_since_);
    polls_per_round_ = std::numeric_limits<std::int64_t>::max();
    is_asking_ = false;
  } else {
    is_asking_ = ++idle_rounds_ >= idle_rounds_before_asking &&
                 (!saw_clock_ || now - idle_since_ >= patience_with_timers);
  }
  answers_.clear();
  polls_ = 0;
  polls_of_rank_.assign(ranks, 0);
  messages_before_ = simulation_.totals_.messages;
  work_ = {};
  saw_clock_ = false;
}

}  // namespace mpisim
