// Threads that wait for each other where we cannot see it: in barriers and in OpenMP's runtimes.
#include <algorithm>

#include "simulator/hosts/process/threads/visit.hpp"

namespace mpisim {

void ThreadScheduler::enter_runtime() {
  const Visit visit(*this);
  pay_debt(visit.self());
  visit.self().is_in_runtime = true;
}

void ThreadScheduler::leave_runtime() {
  const Visit visit(*this);
  RankThread& self = visit.self();
  account(self);
  self.is_in_runtime = false;
  self.meter.restart();
}

void ThreadScheduler::begin_region(bool is_master) {
  const Visit visit(*this);
  RankThread& self = visit.self();
  // Some of the pool have just been woken, and nothing says which.
  for (RankThread& thread : threads_) thread.is_idle &= !is_master;
  self.is_in_pool = self.is_in_runtime = false;
  self.meter.restart();
}

void ThreadScheduler::arrive(const void* barrier) {
  const Visit visit(*this);
  RankThread& self = visit.self();
  account(self);
  self.meter.restart();
  self.is_in_runtime = true;
  self.open_meeting = barrier;
  if (anyone_waits_for_time()) call_watchdog();
}

void ThreadScheduler::depart(bool ends_region) {
  const Visit visit(*this);
  RankThread& self = visit.self();
  // The first to leave closes the meeting, before any other can come back to the same barrier.
  if (const void* barrier = self.open_meeting) {
    ++meetings_;
    for (RankThread& thread : threads_) {
      if (thread.open_meeting != barrier) continue;
      if (thread.parking == nullptr) account(thread);
      thread.open_meeting = nullptr;
      thread.closed_meeting = meetings_;
      thread.indebted_to = thread.debt > Time::zero() ? meetings_ : 0;
      if (ends_region && &thread != &self) thread.is_in_pool = thread.is_idle = true;
    }
  }
  self.is_in_runtime = false;
  self.meter.restart();
  const auto all_have_paid = [this, meeting = self.closed_meeting] {
    return std::ranges::none_of(threads_, [&](const RankThread& thread) {
      return thread.indebted_to == meeting && thread.debt > Time::zero();
    });
  };
  if (!all_have_paid()) wait(self, {.name = "a barrier", .is_over = all_have_paid});
}

}  // namespace mpisim
