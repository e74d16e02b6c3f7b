// How a thread gets into debt, parks and is woken.
#include <algorithm>
#include <utility>

#include "simulator/hosts/process/threads/visit.hpp"

namespace mpisim {

bool ThreadScheduler::serves_caller() const { return !is_in_scheduler; }

void ThreadScheduler::account(RankThread& thread) {
  // Estimates: less cannot be told from reading the CPU clock and refilling the caches, or from
  // what a runtime spends on falling asleep and waking. More, in a runtime, is the program's tasks.
  constexpr RealTime shortest_burst = std::chrono::microseconds(2);
  constexpr RealTime shortest_task = std::chrono::microseconds(100);
  if (!is_attached() || thread.levels.communicating > 0) return;
  if (setup_.measure_computation) {
    const RealTime burst = thread.meter.take(thread.is_in_runtime ? shortest_task : shortest_burst);
    add_debt(thread, from_seconds(to_seconds(burst) / setup_.speed), Work::measured);
  } else if (const RealTime overrun = std::exchange(thread.overrun, {}); overrun > RealTime()) {
    // Work that ends soon after the others were let go on was most likely a loop waiting for them.
    constexpr RealTime soon = std::chrono::milliseconds(50);
    if (overrun < soon) thread.patience = std::chrono::milliseconds(1);
    thread.debt = {};
  }
}

void ThreadScheduler::add_debt(RankThread& thread, Time work, Work kind) {
  if (work == Time::zero()) return;
  thread.debt = std::min(thread.debt + work, end_of_time);
  work_ = std::max(work_, kind);
  if (kind == Work::reading_clock) return;
  thread.work_done += work;
  // An estimate of what a poll seems to take after the host has changed threads.
  constexpr Time longest_cold_poll = std::chrono::microseconds(5);
  if (kind == Work::declared) {
    thread.polling.end();
  } else if (work > longest_cold_poll) {
    thread.polling.accepts_computation(work);
  }
  if (work >= std::chrono::milliseconds(1)) idle_timeouts_ = 0;
}

void ThreadScheduler::pay_debt(RankThread& self) {
  account(self);
  if (self.debt > Time::zero()) park(self, {.end = WaitEnd::woken});
  self.meter.restart();
}

void ThreadScheduler::settle() {
  const Visit visit(*this);
  pay_debt(visit.self());
}

void ThreadScheduler::settle_if_due(bool holds_lock) {
  const RankThread* known = calling_thread;
  if (known == nullptr || known->levels.all > 0 || !is_attached()) return;
  const Time tolerated = holds_lock ? 2 * tolerated_debt : tolerated_debt;
  const bool may_be_due = setup_.measure_computation && known->meter.at_most() >= tolerated;
  if (!may_be_due && !known->has_read_ahead) return;
  settle();
}

WaitEnd ThreadScheduler::wait(const ThreadWait& wanted) {
  const Visit visit(*this);
  return wait(visit.self(), wanted);
}

WaitEnd ThreadScheduler::wait(RankThread& self, const ThreadWait& wanted) {
  account(self);
  std::atomic<int>& waiters = waiters_[bucket_of(wanted.object)];
  ++waiters;
  Parking parking{.wait = &wanted};
  if (wanted.last_try && wanted.last_try()) {
    --waiters;
    return WaitEnd::woken;
  }
  if (wanted.unlocked != nullptr) wake_waiters(wanted.unlocked, 1);
  if (wanted.can_be_cancelled && std::exchange(self.is_cancelled, false)) {
    parking.end = WaitEnd::cancellation;
  }
  set_timeout(self, parking, wanted.timeout);
  if (wanted.is_for_outside) begin_outside_wait(self, false);
  queue_.push_back(&self);
  const WaitEnd end = park(self, parking);
  std::erase(queue_, &self);
  --waiters;
  if (self.outside) end_outside_wait(self, end == WaitEnd::woken);
  self.meter.restart();
  return end;
}

void ThreadScheduler::set_timeout(RankThread& self, Parking& parking, Time timeout) {
  if (timeout > Time::zero()) self.polling.saw_sleep(timeout);
  if (timeout >= end_of_time) return;
  if (!is_attached()) {
    parking.deadline = real_now() - born_ + timeout;
    return;
  }
  if (timeout <= Time::zero()) {
    const bool siblings_go_on = std::ranges::any_of(threads_, [&](const RankThread& thread) {
      const Parking* other = thread.parking;
      return &thread != &self &&
             (thread.debt > tolerated_debt ||
              (other != nullptr && other->deadline != forever && !other->is_poll));
    });
    const bool has_read_clock = std::exchange(self.has_read_clock, false);
    const Prospect prospect = siblings_go_on ? Prospect::event : prospect_;
    timeout = self.polling.next_step(
        prospect == Prospect::nothing && has_read_clock ? Prospect::timeout : prospect);
    parking.is_poll = true;
  }
  if (floor_ == nullptr || floor_ == &self) read_time();
  parking.deadline = std::max(now_ + self.debt, self.last_reading) + timeout;
}

void ThreadScheduler::sleep(Time duration) {
  settle();
  const Time end = now() + duration;
  for (Time left = duration;; left = end - now()) {
    if (wait({.name = "a sleep", .timeout = left, .can_be_cancelled = true}) == WaitEnd::timeout) {
      return;
    }
    pthread_testcancel();
  }
}

WaitEnd ThreadScheduler::park(RankThread& self, Parking parking) {
  self.parking = &parking;
  if (floor_ == &self) {
    floor_ = nullptr;
    knows_time_ = false;
  }
  advance();
  while (self.parking != nullptr) {
    std::optional<RealTime> longest;
    if (!is_attached() && parking.deadline != forever) {
      longest = std::chrono::ceil<RealTime>(parking.deadline) - (real_now() - born_);
    }
    self.alarm.reset();
    mutex_.unlock();
    const bool saw_signal = !self.alarm.sleep(longest);
    mutex_.lock();
    if (parking.end) continue;
    if (saw_signal && parking.wait != nullptr && parking.wait->ends_at_signal) {
      end_wait(self, WaitEnd::signal);
      advance();
    } else if (!is_attached() && real_now() - born_ >= parking.deadline) {
      end_wait(self, WaitEnd::timeout);
    }
  }
  if (self.debt == Time::zero()) self.has_read_ahead = false;
  return parking.end.value_or(WaitEnd::woken);
}

int ThreadScheduler::wake(const void* object, int most) {
  // A signal handler may come here from anywhere, and must not park.
  if (PlainMutex::is_held_by_caller()) return 0;
  const int programs_errno = errno;
  const bool was_inside = std::exchange(is_in_scheduler, true);
  mutex_.lock();
  const int woken = wake_waiters(object, most);
  if (woken > 0 && anyone_waits_for_time()) call_watchdog();
  mutex_.unlock();
  is_in_scheduler = was_inside;
  errno = programs_errno;
  return woken;
}

int ThreadScheduler::wake_waiters(const void* object, int most) {
  int woken = 0;
  for (RankThread* thread : queue_) {
    const Parking* parking = thread->parking;
    if (woken == most) break;
    if (parking == nullptr || parking->end || parking->wait->object != object) continue;
    end_wait(*thread, WaitEnd::woken);
    ++woken;
  }
  return woken;
}

void ThreadScheduler::end_wait(RankThread& thread, WaitEnd end) {
  thread.parking->end = end;
  thread.parking->deadline = forever;
  if (thread.debt == Time::zero() && thread.levels.all == 0) unpark(thread);
}

void ThreadScheduler::unpark(RankThread& thread) {
  thread.parking = nullptr;
  thread.meter.restart();
  thread.is_idle = thread.may_be_asleep = false;
  stalled_since_.reset();
  has_given_up_ = false;
  thread.alarm.ring();
}

}  // namespace mpisim
