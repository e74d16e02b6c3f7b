#pragma once

#include <array>
#include <list>

#include "simulator/hosts/process/rank/remote_gate.hpp"
#include "simulator/hosts/process/threads/rank_thread.hpp"
#include "simulator/rank/rank_clock.hpp"
#include "simulator/rank/threaded_rank.hpp"

namespace mpisim {

/// Gives the threads of a process rank one simulated clock, and shares the rank's cores among them.
///
/// Threads run freely on the host, and what they compute becomes a debt. Before a thread does what
/// another could notice, it settles: it parks until simulated time has passed for its debt. Time
/// passes only while every thread is parked, asleep or in debt, so whoever is woken starts at the
/// right moment. The thread that parks last makes it pass. For threads that compute for long, spin,
/// or block where we do not see it, a watchdog reads their CPU clocks and asks Linux.
///
/// The floor is the right to use the gate, and to be in MPI. Before `attach`, waits take real time.
class [[gnu::visibility("default")]] ThreadScheduler final : public ThreadedRank, WaitReason {
 public:
  /// The caller becomes thread 0.
  ThreadScheduler();
  /// Once there are both a simulation and threads.
  void attach(RemoteGate & gate, RankClock & clock, const RankSetup& setup);
  bool is_attached() const { return gate_ != nullptr; }
  /// The process must have its turn when it ends, so no time passes any more while a thread runs.
  void prepare_exit();
  /// In the child of a fork, which leaves the scheduler behind.
  static void forget_caller();

  // In thread_lives.cpp. The parent announces a thread, and tells how its creation went.
  struct Newcomer {
    RankThread* thread;
    int number;
  };
  Newcomer announce_thread();
  void note_creation(int number, std::optional<pthread_t> handle);
  void begin_thread(RankThread & thread);
  /// Until the thread is about to end. Its real join takes no longer than that.
  WaitEnd await_end(pthread_t handle, Time timeout);
  void note_cancellation(pthread_t handle);

  // In thread_waits.cpp.
  bool serves_caller() const override;
  /// A timeout of zero is a turn of a polling loop.
  WaitEnd wait(const ThreadWait& wait);
  bool may_have_waiters(const void* object) const { return waiters_[bucket_of(object)] > 0; }
  int wake(const void* object, int most);
  void sleep(Time duration) override;
  void settle();
  /// Nearly free while the debt is small. A debt from before a lock was taken should not be paid
  /// while it is held, so more is tolerated then.
  void settle_if_due(bool holds_lock = false);

  // In thread_teams.cpp: barriers, and the runtimes of OpenMP, whose own work is not charged.
  void enter_runtime();
  void leave_runtime();
  void begin_region(bool is_master);
  void arrive(const void* barrier);
  /// After the real barrier: waits until all who came to it have paid their debts.
  void depart(bool ends_region);

  // In thread_calls.cpp.
  void lock(bool communicates) override;
  void unlock(bool communicates) override;
  Levels release() override;
  void retake(Levels levels) override;
  const Arrival* await(const WaitReason& reason) override;
  const Arrival* poll() override;
  Time now() override;
  void charge(Time work) override;
  Time work_done() override;
  Time time_awake(bool of_all_threads) override;

 private:
  /// The most telling source of the debts that are being paid.
  enum class Work : std::uint8_t { reading_clock, measured, declared };
  class Visit;

  static std::size_t bucket_of(const void* object) {
    return reinterpret_cast<std::uintptr_t>(object) / 8 % buckets;
  }

  // All that follows needs the mutex.
  RankThread& add_thread();
  void enrol_caller(RankThread & thread);
  void end_thread();
  RankThread* find_thread(pthread_t handle);

  WaitEnd park(RankThread & self, Parking parking);
  WaitEnd wait(RankThread & self, const ThreadWait& wait);
  void set_timeout(RankThread & self, Parking & parking, Time timeout);
  void pay_debt(RankThread & self);
  int wake_waiters(const void* object, int most);
  void end_wait(RankThread & thread, WaitEnd end);
  void unpark(RankThread & thread);
  void account(RankThread & thread);
  void add_debt(RankThread & thread, Time work, Work kind);

  void take_floor(RankThread & self);
  void leave_floor(RankThread & self);
  bool give_floor(bool only_if_urgent);
  Time reading_for(RankThread & self);

  // In passing_time.cpp.
  void advance();
  void end_due_waits();
  bool end_fulfilled_waits();
  bool pass_time();
  Pause next_pause(Time work);
  PauseEnd make_pause(const Pause& pause);
  void read_time();
  void work_off(Time passed, int cores);
  Time time_for_least_debt() const;
  bool anyone_listens() const;
  bool anyone_waits_for_time() const;
  bool anyone_runs() const;

  // In watchdog.cpp.
  void start_watchdog();
  void watch();
  void inspect_threads();
  void call_watchdog();
  void lend_time(RankThread & thread);
  bool is_quiet();
  bool is_asleep(RankThread & thread);
  void begin_outside_wait(RankThread & thread, bool is_for_input);
  void end_outside_wait(RankThread & thread, bool has_succeeded);
  std::optional<Time> paced_limit(const RankThread& thread) const;
  bool only_ticks_idly() const;
  void consider_stall();

  // In thread_reports.cpp.
  const RankThread& spokesman() const;
  std::string describe_others() const;
  std::string describe() const override;
  void explain(Stall & stall) const override;

  static constexpr std::size_t buckets = 251;
  /// A debt that may stay unpaid at a lock or a reading of the clock. Paying takes the host some
  /// 10 µs.
  static constexpr Time tolerated_debt = std::chrono::microseconds(100);

  PlainMutex mutex_;
  std::list<RankThread> threads_;
  int threads_made_ = 0;
  pthread_key_t farewell_{};
  std::array<std::atomic<int>, buckets> waiters_{};
  std::vector<RankThread*> queue_;  ///< Those that wait for an object, oldest first.

  RemoteGate* gate_ = nullptr;
  RankSetup setup_;
  const void* floor_ = nullptr;  ///< A thread, or the scheduler itself.
  /// It was free when it was taken, and nobody has been held up by it since.
  bool is_floor_uncontested_ = false;
  RankThread* last_caller_ = nullptr;
  std::uint64_t turns_ = 0;
  std::uint64_t meetings_ = 0;
  bool is_exiting_ = false;
  int run_of_calls_ = 0;  ///< By the last caller.

  RealTime born_ = real_now();  ///< Deadlines count from here until `attach`.
  Time now_{};
  bool knows_time_ = true;  ///< Else `now_` is behind. Asking costs a hand-off.
  bool has_caught_up_ = true;
  Time time_awake_{};
  Work work_ = Work::reading_clock;
  Prospect prospect_ = Prospect::event;

  Alarm watchdog_alarm_;
  bool wants_watchdog_ = false;
  RealTime watchdog_period_{};

  /// Since the last call or real work.
  int idle_timeouts_ = 0;
  Time idle_since_{};
  /// While the whole job waits for this rank's threads.
  std::optional<RealTime> stalled_since_;
  RealTime next_look_{};
  bool has_given_up_ = false;
};

}  // namespace mpisim
