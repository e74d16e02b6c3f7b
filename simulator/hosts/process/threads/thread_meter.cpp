#include "simulator/hosts/process/threads/thread_meter.hpp"

#include "simulator/system/host_clock.hpp"

namespace mpisim {

void ThreadMeter::attach_to_caller() {
  pthread_getcpuclockid(pthread_self(), &clock_);
  mark(cpu_clock());
}

RealTime ThreadMeter::cpu_clock() const { return host_clock(clock_); }

void ThreadMeter::mark(RealTime cpu) {
  cpu_mark_ = cpu;
  left_out_ = {};
  wall_mark_.store(real_now(), std::memory_order_relaxed);
}

void ThreadMeter::restart() {
  // The CPU clock is a system call. A thread cannot have slept in so short a time.
  constexpr RealTime short_gap = std::chrono::microseconds(3);
  constexpr RealTime most_left_out = std::chrono::microseconds(100);
  const RealTime now = real_now();
  const RealTime gap = now - wall_mark_.load(std::memory_order_relaxed);
  if (gap > short_gap || left_out_ > most_left_out) return mark(cpu_clock());
  left_out_ += gap;
  wall_mark_.store(now, std::memory_order_relaxed);
}

RealTime ThreadMeter::take(RealTime least) {
  if (at_most() < least) return {};
  const RealTime cpu = cpu_clock();
  const RealTime burst = cpu - cpu_mark_ - left_out_;
  if (burst < least) return {};
  mark(cpu);
  return burst;
}

}  // namespace mpisim
