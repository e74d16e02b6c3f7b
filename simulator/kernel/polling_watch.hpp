#pragma once

#include <vector>

#include "models/timeline.hpp"
#include "simulator/diagnosis/stalled_job.hpp"

namespace mpisim {

class SimulatedRank;
class Simulation;

/// Notices a job in which all ranks have long done nothing but poll or wait.
///
/// It looks at the whole job once in a round of many failed polls. After a few idle rounds it
/// spends one more on asking the ranks where they poll, and then it warns, once.
class PollingWatch final : Event {
 public:
  explicit PollingWatch(Simulation& simulation) : simulation_(simulation) {}

  /// On the rank's turn.
  void saw_failed_poll(const SimulatedRank& rank, bool reads_clock);
  void saw_work(Time duration) { work_ += duration; }

 private:
  /// Ends a round. It is an event because only the scheduler can question waiting ranks.
  void happen(Time now) override;
  bool was_round_idle() const;

  Simulation& simulation_;
  std::int64_t polls_per_round_ = 1000;  ///< The first round only starts the watch.
  int idle_rounds_ = 0;
  Time idle_since_{};
  bool is_asking_ = false;
  std::vector<StalledRank> answers_;
  // Of this round.
  std::int64_t polls_ = 0;
  std::vector<std::uint8_t> polls_of_rank_;
  std::uint64_t messages_before_ = 0;
  Time work_{};
  bool saw_clock_ = false;
};

}  // namespace mpisim
