#pragma once

#include "mpi_frontend/world/call_lock.hpp"
#include "simulator/hosts/process/rank/ending_watch.hpp"
#include "simulator/hosts/process/threads/thread_meter.hpp"
#include "simulator/hosts/process/threads/thread_wait.hpp"
#include "simulator/rank/clock_loop.hpp"

namespace mpisim {

/// A thread that sleeps in the scheduler.
struct Parking {
  const ThreadWait* wait = nullptr;
  const WaitReason* reason = nullptr;  ///< Of a wait in MPI.
  bool wants_mail = false;
  bool is_poll = false;
  bool is_urgent = false;  ///< It only wants the floor, and at no particular simulated time.
  Time deadline = forever;
  /// Once this is set, it leaves as soon as it has no debt and, if it needs that, the floor.
  std::optional<WaitEnd> end;
};

/// A wait that something beyond the rank may end, at a moment of real time.
struct OutsideWait {
  RealTime began{};
  Time began_at{};
  bool is_for_input = false;
};

/// One thread of a rank, as its ThreadScheduler keeps it.
struct RankThread {
  int number = 0;  ///< In the order of creation.
  pthread_t handle{};
  pid_t host_id = 0;  ///< 0 until it has started.
  std::optional<ThreadCrashWatch> crash_watch;

  /// Work that it has really done, and for which simulated time has yet to pass.
  Time debt{};
  bool is_paying = false;  ///< It had a debt when the time that now passes began.
  Time work_done{};
  Time time_awake{};
  ThreadMeter meter;

  Parking* parking = nullptr;
  Alarm alarm;
  bool is_cancelled = false;
  bool is_exiting = false;  ///< It is ending the process.

  CallLock::Levels levels;      ///< It needs the floor while any is held.
  std::uint64_t last_turn = 0;  ///< On the floor.
  bool has_waited_in_mpi = false;

  bool is_in_runtime = false;  ///< Of OpenMP, or in a barrier: it may fall asleep without a word.
  bool is_in_pool = false;     ///< Between OpenMP's parallel regions.
  bool is_idle = false;        ///< In the pool, and taken to be asleep until the next region.
  bool may_be_asleep = false;
  RealTime cpu_when_seen{};

  const void* open_meeting = nullptr;  ///< The barrier at which it has arrived.
  std::uint64_t closed_meeting = 0;    ///< That, once all have.
  std::uint64_t indebted_to = 0;       ///< The meeting that waits for its debt.

  std::optional<OutsideWait> outside;
  RealTime waited_in_vain{};  ///< Outside, since such a wait last ended in good time.

  /// Where computation is free: how long it may still hold up the others, and how long it has.
  RealTime patience = std::chrono::seconds(1);
  RealTime overrun{};

  PollingLoop polling;
  ClockLoop clock_loop;
  Time last_reading = Time(-1);
  bool has_read_clock = false;  ///< Since its last poll.
  bool has_read_ahead = false;  ///< Its latest reading counted a debt that is still unpaid.
};

}  // namespace mpisim
