// How threads come and go.
#include <algorithm>
#include <climits>

#include "simulator/hosts/process/threads/visit.hpp"
#include "simulator/system/host_syscall.hpp"

namespace mpisim {
namespace {

/// A key's destructor has one argument.
ThreadScheduler* only_scheduler = nullptr;

}  // namespace

ThreadScheduler::ThreadScheduler() {
  only_scheduler = this;
  libc_syscall();  // While there is one thread.
  pthread_key_create(&farewell_, [](void* /*thread*/) {
    if (calling_thread != nullptr) only_scheduler->end_thread();
  });
  const Visit first(*this);
}

void ThreadScheduler::attach(RemoteGate& gate, RankClock& clock, const RankSetup& setup) {
  const Visit visit(*this);
  const RankClock::Handover former = clock.hand_over(*this);
  RankThread& self = visit.self();
  setup_ = setup;
  self.work_done = former.work_done;
  self.time_awake = time_awake_ = former.time_awake;
  self.levels = {former.depth, former.depth};
  if (former.depth > 0) floor_ = &self;
  now_ = idle_since_ = gate.now();
  const Time shift = now_ - (real_now() - born_);
  for (RankThread& thread : threads_) {
    if (thread.host_id != 0) thread.meter.restart();
    if (thread.parking != nullptr && thread.parking->deadline != forever) {
      thread.parking->deadline += shift;
    }
  }
  gate.share_with(*this);
  gate_ = &gate;
  start_watchdog();
}

void ThreadScheduler::prepare_exit() {
  if (!is_attached() || !serves_caller()) return;
  const Visit visit(*this);
  RankThread& self = visit.self();
  is_exiting_ = self.is_exiting = true;
  ++self.levels.all;
  take_floor(self);
  if (--self.levels.all == 0) leave_floor(self);
}

void ThreadScheduler::forget_caller() { calling_thread = nullptr; }

RankThread& ThreadScheduler::add_thread() {
  RankThread& thread = threads_.emplace_back();
  thread.number = threads_made_++;
  return thread;
}

void ThreadScheduler::enrol_caller(RankThread& thread) {
  calling_thread = &thread;
  thread.handle = pthread_self();
  thread.host_id = gettid();
  thread.meter.attach_to_caller();
  pthread_setspecific(farewell_, &thread);
}

ThreadScheduler::Newcomer ThreadScheduler::announce_thread() {
  const Visit visit(*this);
  pay_debt(visit.self());
  RankThread& thread = add_thread();
  return {&thread, thread.number};
}

void ThreadScheduler::note_creation(int number, std::optional<pthread_t> handle) {
  const Visit visit(*this);
  const auto thread = std::ranges::find(threads_, number, &RankThread::number);
  if (thread == threads_.end()) return;  // It has ended already.
  if (handle) {
    thread->handle = *handle;
  } else {
    threads_.erase(thread);
  }
}

void ThreadScheduler::begin_thread(RankThread& thread) {
  calling_thread = &thread;
  const Visit visit(*this);
  enrol_caller(thread);
  thread.crash_watch.emplace();
}

void ThreadScheduler::end_thread() {
  const Visit visit(*this);
  RankThread& self = visit.self();
  self.levels = {};
  pay_debt(self);
  leave_floor(self);
  wake_waiters(&self, INT_MAX);
  if (last_caller_ == &self) last_caller_ = nullptr;
  threads_.remove_if([&](const RankThread& thread) { return &thread == &self; });
  calling_thread = nullptr;
  if (threads_.empty()) return watchdog_alarm_.ring();
  // Left to the watchdog, since a real join must not have to wait for the simulation.
  if (is_attached() && (anyone_waits_for_time() || !anyone_runs())) call_watchdog();
}

RankThread* ThreadScheduler::find_thread(pthread_t handle) {
  const auto thread = std::ranges::find(threads_, handle, &RankThread::handle);
  return thread != threads_.end() ? &*thread : nullptr;
}

WaitEnd ThreadScheduler::await_end(pthread_t handle, Time timeout) {
  const Visit visit(*this);
  const RankThread* thread = find_thread(handle);
  if (thread == nullptr || thread == &visit.self()) return WaitEnd::woken;
  return wait(
      visit.self(),
      {.name = "pthread_join", .object = thread, .timeout = timeout, .can_be_cancelled = true});
}

void ThreadScheduler::note_cancellation(pthread_t handle) {
  const Visit visit(*this);
  RankThread* thread = find_thread(handle);
  if (thread == nullptr) return;
  const Parking* parking = thread->parking;
  if (parking != nullptr && !parking->end && parking->wait != nullptr &&
      parking->wait->can_be_cancelled) {
    end_wait(*thread, WaitEnd::cancellation);
  } else {
    thread->is_cancelled = true;
  }
}

}  // namespace mpisim
