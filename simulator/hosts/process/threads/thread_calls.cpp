// How threads share MPI and the clock.
#include <algorithm>
#include <tuple>
#include <utility>

#include "simulator/hosts/process/threads/visit.hpp"

namespace mpisim {

void ThreadScheduler::lock(bool communicates) {
  if (is_in_scheduler) return;  // It is the scheduler itself that uses the gate.
  // Nobody else changes the levels of a thread, or reads those of one that has the floor.
  if (RankThread* known = calling_thread; known != nullptr && known->levels.communicating > 0) {
    ++known->levels.all;
    known->levels.communicating += communicates ? 1 : 0;
    return;
  }
  const Visit visit(*this);
  RankThread& self = visit.self();
  if (communicates) account(self);
  ++self.levels.all;
  if (!communicates) return take_floor(self);
  ++self.levels.communicating;
  idle_timeouts_ = 0;
  park(self, {.end = WaitEnd::woken});
}

void ThreadScheduler::unlock(bool communicates) {
  if (is_in_scheduler) return;
  const int leaving = communicates ? 1 : 0;
  if (RankThread* known = calling_thread;
      known != nullptr && known->levels.communicating > leaving) {
    --known->levels.all;
    known->levels.communicating -= leaving;
    return;
  }
  const Visit visit(*this);
  RankThread& self = visit.self();
  if (self.levels.all == 0) return;  // The call began before there were threads.
  if (--self.levels.all == 0) leave_floor(self);
  if (communicates && self.levels.communicating > 0) {
    --self.levels.communicating;
    self.meter.restart();
  }
}

CallLock::Levels ThreadScheduler::release() {
  const Visit visit(*this);
  RankThread& self = visit.self();
  const Levels levels = std::exchange(self.levels, {});
  leave_floor(self);
  if (levels.communicating > 0) self.meter.restart();
  return levels;
}

void ThreadScheduler::retake(Levels levels) {
  if (levels.all == 0) return;
  const Visit visit(*this);
  visit.self().levels = levels;
  take_floor(visit.self());
}

void ThreadScheduler::take_floor(RankThread& self) {
  if (floor_ == nullptr) {
    floor_ = &self;
    is_floor_uncontested_ = true;
  }
  if (floor_ == &self) return;
  account(self);
  park(self, {.is_urgent = true, .end = WaitEnd::woken});
}

void ThreadScheduler::leave_floor(RankThread& self) {
  if (floor_ != &self) return;
  floor_ = nullptr;
  knows_time_ = false;
  // A local call counts as the program's work, which must not grow with its idle threads.
  if (std::exchange(is_floor_uncontested_, false)) return;
  if (!give_floor(true) && anyone_waits_for_time()) call_watchdog();
}

/// Turns go round in an order that does not depend on the host. Changing threads is slow, so one
/// keeps the floor for a few calls in a row, as it would keep a real lock, unless a wait has ended.
bool ThreadScheduler::give_floor(bool only_if_urgent) {
  constexpr int longest_run = 16;
  const auto precedence = [this](const RankThread& thread) {
    const bool goes_on = &thread == last_caller_ && run_of_calls_ < longest_run;
    return std::tuple(thread.parking->reason == nullptr, !goes_on, thread.last_turn);
  };
  RankThread* next = nullptr;
  for (RankThread& thread : threads_) {
    const Parking* parking = thread.parking;
    if (parking == nullptr || !parking->end || thread.levels.all == 0) continue;
    if (!parking->is_urgent && (only_if_urgent || thread.debt > Time::zero())) continue;
    if (next == nullptr || precedence(thread) < precedence(*next)) next = &thread;
  }
  if (next == nullptr) return false;
  if (!only_if_urgent) {
    // The others go on working while this one's call takes its time.
    const auto is_in_debt = [](const RankThread& thread) { return thread.debt > Time::zero(); };
    if (std::ranges::any_of(threads_, is_in_debt)) read_time();
    for (RankThread& thread : threads_) thread.is_paying = is_in_debt(thread);
    next->last_turn = ++turns_;
    run_of_calls_ =
        std::exchange(last_caller_, next) == next ? std::min(run_of_calls_ + 1, longest_run) : 1;
    has_caught_up_ = false;
  }
  floor_ = next;
  unpark(*next);
  return true;
}

const Arrival* ThreadScheduler::await(const WaitReason& reason) {
  if (!gate_->has_mail()) {
    const Visit visit(*this);
    RankThread& self = visit.self();
    self.has_waited_in_mpi = true;
    self.polling.end();
    park(self, {.reason = &reason, .wants_mail = true});
  }
  return gate_->take();
}

const Arrival* ThreadScheduler::poll() {
  if (gate_->has_mail()) return gate_->take();
  bool is_alone = false;
  {
    const Visit visit(*this);
    RankThread& self = visit.self();
    is_alone =
        !anyone_waits_for_time() && std::ranges::all_of(threads_, [&](const RankThread& thread) {
          return &thread == &self || thread.parking != nullptr || thread.is_idle;
        });
    if (!is_alone) {
      Parking parking{.wants_mail = true};
      knows_time_ = false;
      set_timeout(self, parking, Time::zero());
      park(self, parking);
    }
  }
  return is_alone ? gate_->poll_alone() : gate_->take();
}

/// A small debt counts as paid, unless the thread goes on to do what others could notice.
Time ThreadScheduler::reading_for(RankThread& self) {
  account(self);
  if (floor_ == &self) knows_time_ = false;
  if (floor_ == nullptr || floor_ == &self) read_time();
  if (now_ + self.debt <= self.last_reading) {
    add_debt(self, self.clock_loop.next_step(), Work::reading_clock);
  } else {
    self.clock_loop.saw_clock_move();
  }
  if (self.debt >= tolerated_debt) {
    park(self, {.end = WaitEnd::woken});
    if (floor_ == nullptr || floor_ == &self) read_time();
  }
  self.last_reading = std::max(self.last_reading, now_ + self.debt);
  self.has_read_clock = true;
  self.has_read_ahead = self.debt > Time::zero();
  self.meter.restart();
  return self.last_reading;
}

Time ThreadScheduler::now() {
  const Visit visit(*this);
  return reading_for(visit.self());
}

Time ThreadScheduler::time_awake(bool of_all_threads) {
  const Visit visit(*this);
  RankThread& self = visit.self();
  reading_for(self);
  return (of_all_threads ? time_awake_ : self.time_awake) + self.debt;
}

void ThreadScheduler::charge(Time work) {
  const Visit visit(*this);
  add_debt(visit.self(), work, Work::declared);
  pay_debt(visit.self());
}

Time ThreadScheduler::work_done() {
  const Visit visit(*this);
  return visit.self().work_done;
}

}  // namespace mpisim
