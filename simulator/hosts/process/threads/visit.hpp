#pragma once

#include <cerrno>

#include "simulator/hosts/process/threads/thread_scheduler.hpp"

namespace mpisim {

[[gnu::tls_model("initial-exec")]] inline constinit thread_local RankThread* calling_thread =
    nullptr;
[[gnu::tls_model("initial-exec")]] inline constinit thread_local bool is_in_scheduler = false;

/// A thread's stay in the scheduler. One that libc started by itself is taken in at its first.
class ThreadScheduler::Visit {
 public:
  explicit Visit(ThreadScheduler& scheduler) : scheduler_(scheduler) {
    is_in_scheduler = true;
    scheduler.mutex_.lock();
    if (calling_thread == nullptr) scheduler.enrol_caller(scheduler.add_thread());
    RankThread& thread = *calling_thread;
    thread.is_idle = thread.may_be_asleep = false;
    if (thread.outside) scheduler.end_outside_wait(thread, true);
  }
  Visit(const Visit&) = delete;
  ~Visit() {
    scheduler_.mutex_.unlock();
    is_in_scheduler = false;
    errno = programs_errno_;
  }

  RankThread& self() const { return *calling_thread; }

 private:
  ThreadScheduler& scheduler_;
  int programs_errno_ = errno;
};

}  // namespace mpisim
