#include "simulator/hosts/process/core_plan.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "simulator/system/host_clock.hpp"

namespace mpisim {
namespace {

constexpr int turns_per_round = 1024;
constexpr auto longest_round = std::chrono::milliseconds(20);
constexpr int longest_back_off = 128;

}  // namespace

CorePlan::Times CorePlan::Times::now() {
  std::int64_t running = 0;
  std::int64_t queued = 0;
  std::ifstream("/proc/thread-self/schedstat") >> running >> queued;
  return {host_clock(CLOCK_MONOTONIC), std::chrono::nanoseconds(queued)};
}

void CorePlan::before_turn() {
  if (std::exchange(is_looking_for_core_, false)) ranks_core_ = sched_getcpu();
  // Apart on a busy host, each turn may wait for a whole time slice.
  const bool is_slow =
      rounds_together_ == 0 && host_clock(CLOCK_MONOTONIC) - round_start_.wall > longest_round;
  if (++turns_ == turns_per_round || is_slow) end_round();
  if (is_looking_for_core_) {
    // The job follows the scheduler to wherever Linux wakes it next: an idle core, if there is one.
    tether_.untie();
  } else if (rounds_together_ > 0) {
    tether_.tie_to(ranks_core_);
  } else {
    tether_.keep_off(ranks_core_);
  }
}

void CorePlan::end_round() {
  turns_ = 0;
  const Times start = std::exchange(round_start_, Times::now());
  if (rounds_together_ > 0) {
    --rounds_together_;
  } else if (4 * (round_start_.queued - start.queued) < round_start_.wall - start.wall) {
    back_off_ = std::max(1, back_off_ / 2);
  } else {
    rounds_together_ = back_off_ = std::min(4 * back_off_, longest_back_off);
    is_looking_for_core_ = back_off_ == longest_back_off;
  }
}

}  // namespace mpisim
