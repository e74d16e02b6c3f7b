#pragma once

#include <set>

#include "models/timeline.hpp"
#include "mpi_frontend/world/transport.hpp"
#include "simulator/rank/pause.hpp"

namespace mpisim {

class SimulatedRank;

/// The part of a rank that has threads, and so waits for mail and for a moment at once.
///
/// The queue cannot drop an event. Those of timers that were overtaken by mail stay in it, and are
/// counted as idle, so that they neither hide a deadlock nor change its time.
class PausingRank final : Event {
 public:
  explicit PausingRank(SimulatedRank& rank) : rank_(rank) {}

  /// Runs on the rank's fiber.
  PauseEnd pause(const Pause& pause, const WaitReason& reason);

  /// Nothing but idle events is left. False if the rank does not wait to hear that.
  bool wake_for_stall(Time now);

 private:
  void wait(const Pause& pause, Time end, const WaitReason& reason);
  void book_own_time(Time start, bool is_work);
  void count_timer(Pause::Kind kind, int change);
  void set_timer();
  void happen(Time now) override;

  SimulatedRank& rank_;
  std::set<Time> scheduled_;
  Time deadline_ = forever;  ///< Of the current pause, until it runs out.
  bool waits_for_stall_ = false;
  bool is_listed_for_stall_ = false;
  bool has_stalled_ = false;
};

}  // namespace mpisim
