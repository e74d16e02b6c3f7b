#include "simulator/rank/rank_clock.hpp"

namespace mpisim {

RankClock::RankClock(Gate& gate, const RankSetup& setup)
    : gate_(gate),
      measure_(setup.measure_computation),
      speed_(setup.speed),
      flop_rate_(setup.flop_rate) {
  if (measure_) meter_.start(true);
}

RankClock::Handover RankClock::hand_over(ThreadedRank& threads) {
  const int depth = depth_;
  pause_meter();
  threads_ = &threads;
  return {depth, from_seconds(seconds_worked_ / speed_), gate_.now() - slept_};
}

Time RankClock::now() {
  if (threads_ != nullptr) return threads_->now();
  pause_meter();
  Time time = gate_.now();
  if (time == last_reading_) {
    gate_.spin(clock_loop_.next_step());
    time = gate_.now();
  } else {
    clock_loop_.saw_clock_move();
  }
  last_reading_ = time;
  resume_meter();
  return time;
}

void RankClock::enter_call() { return threads_ != nullptr ? threads_->lock(true) : pause_meter(); }

void RankClock::leave_call() {
  return threads_ != nullptr ? threads_->unlock(true) : resume_meter();
}

void RankClock::sleep(Time duration) {
  if (threads_ != nullptr) return threads_->sleep(duration);
  pause_meter();
  gate_.sleep(duration);
  slept_ += duration;
  clock_loop_.end();
  resume_meter();
}

void RankClock::charge_seconds(double seconds) {
  if (threads_ != nullptr) return threads_->charge(from_seconds(seconds / speed_));
  seconds_worked_ += seconds;
  if (seconds > 0) gate_.charge(from_seconds(seconds / speed_));
}

double RankClock::seconds_worked() const {
  return threads_ != nullptr ? to_seconds(threads_->work_done()) * speed_ : seconds_worked_;
}

Time RankClock::time_awake(bool of_all_threads) {
  return threads_ != nullptr ? threads_->time_awake(of_all_threads) : now() - slept_;
}

void RankClock::pause_meter() {
  if (depth_++ == 0 && measure_) charge_burst();
}

[[gnu::noinline]] void RankClock::charge_burst() {
  const std::chrono::duration<double> burst = meter_.stop();
  seconds_worked_ += burst.count();
  if (burst.count() > 0) gate_.compute(from_seconds(burst.count() / speed_));
}

void RankClock::resume_meter() {
  if (--depth_ == 0 && measure_) meter_.start(gate_.was_displaced());
}

}  // namespace mpisim
