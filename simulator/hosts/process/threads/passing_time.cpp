// How simulated time passes for a rank with threads.
#include <algorithm>
#include <utility>

#include "simulator/hosts/process/threads/visit.hpp"

namespace mpisim {
namespace {

bool is_waiting(const RankThread& thread) {
  return thread.parking != nullptr && !thread.parking->end;
}

bool has_deadline(const RankThread& thread) {
  return is_waiting(thread) && thread.parking->deadline != forever;
}

bool has_debt(const RankThread& thread) { return thread.debt > Time::zero(); }

/// Rounds up, and stops at the end of time.
Time scaled(Time time, std::int64_t numerator, std::int64_t denominator) {
  const __int128_t product = static_cast<__int128_t>(time.count()) * numerator;
  const __int128_t result = (product + denominator - 1) / denominator;
  return Time(static_cast<Time::rep>(std::min<__int128_t>(result, end_of_time.count())));
}

}  // namespace

bool ThreadScheduler::anyone_listens() const {
  return std::ranges::any_of(threads_, [](const RankThread& thread) {
    return is_waiting(thread) && thread.parking->wants_mail;
  });
}

bool ThreadScheduler::anyone_waits_for_time() const {
  return std::ranges::any_of(threads_, [](const RankThread& thread) {
    const Parking* parking = thread.parking;
    if (parking == nullptr || thread.indebted_to != 0) return thread.indebted_to != 0;
    return parking->end || parking->wants_mail || parking->deadline != forever || thread.outside;
  });
}

bool ThreadScheduler::anyone_runs() const {
  return std::ranges::any_of(threads_, [](const RankThread& thread) {
    return thread.parking == nullptr && !thread.is_idle;
  });
}

/// Goes on until some thread runs that has no debt.
void ThreadScheduler::advance() {
  if (!is_attached()) return;
  is_floor_uncontested_ = false;
  while (floor_ == nullptr && !give_floor(true)) {
    const bool needs_time = std::ranges::any_of(threads_, [](const RankThread& thread) {
      return thread.is_paying || has_deadline(thread);
    });
    if (needs_time) read_time();
    end_due_waits();
    if (!is_quiet()) break;
    if (end_fulfilled_waits()) continue;
    // A thread that only sends must not keep the others from their mail.
    if (!has_caught_up_ && !gate_->has_mail() && anyone_listens() &&
        std::ranges::any_of(threads_, [](const RankThread& thread) {
          return thread.parking != nullptr && thread.parking->end && !has_debt(thread);
        })) {
      make_pause({.kind = Pause::Kind::sleep, .span = {}, .ends_at_mail = true});
      continue;
    }
    if (give_floor(false) || !pass_time()) break;
  }
  if (floor_ == nullptr && anyone_waits_for_time()) call_watchdog();
}

void ThreadScheduler::end_due_waits() {
  for (RankThread& thread : threads_) {
    if (has_deadline(thread) && thread.parking->deadline <= now_) {
      if (!thread.parking->is_poll && idle_timeouts_++ == 0) idle_since_ = now_;
      end_wait(thread, WaitEnd::timeout);
    } else if (thread.parking != nullptr && thread.parking->end && !has_debt(thread) &&
               thread.levels.all == 0) {
      unpark(thread);
    }
  }
}

/// The floor is free and stays so, so the conditions of MPI's waits may be asked.
bool ThreadScheduler::end_fulfilled_waits() {
  bool has_ended_any = false;
  bool mail_has_taker = std::ranges::any_of(threads_, [](const RankThread& thread) {
    return thread.parking != nullptr && thread.parking->wants_mail && thread.parking->end;
  });
  for (RankThread& thread : threads_) {
    if (!is_waiting(thread)) continue;
    const Parking& parking = *thread.parking;
    bool is_over = parking.wait != nullptr && parking.wait->is_over && parking.wait->is_over();
    if (parking.wants_mail && gate_->has_mail()) {
      is_over = !std::exchange(mail_has_taker, true) || parking.is_poll;
      thread.polling.end();
    }
    if (!is_over && (parking.reason == nullptr || !parking.reason->is_over())) continue;
    end_wait(thread, WaitEnd::woken);
    has_ended_any = true;
  }
  return has_ended_any;
}

/// The threads that work share the cores evenly.
Time ThreadScheduler::time_for_least_debt() const {
  Time least = forever;
  int workers = 0;
  for (const RankThread& thread : threads_) {
    if (!has_debt(thread)) continue;
    least = std::min(least, thread.debt);
    ++workers;
  }
  return workers > setup_.cores ? scaled(least, workers, setup_.cores) : least;
}

Pause ThreadScheduler::next_pause(Time work) {
  Pause pause{.span = work, .ends_at_mail = anyone_listens() && !gate_->has_mail()};
  const auto insist_on = [&](Pause::Kind kind) { pause.kind = std::min(pause.kind, kind); };
  if (work != forever) insist_on(Pause::Kind::work);
  const bool ticks_idly = only_ticks_idly();
  for (const RankThread& thread : threads_) {
    if (has_deadline(thread)) {
      pause.span = std::min(pause.span, thread.parking->deadline - now_);
      if (!ticks_idly) insist_on(thread.parking->is_poll ? Pause::Kind::poll : Pause::Kind::sleep);
    }
    if (!thread.outside) continue;
    // Past its pace, it is looked at less and less often.
    constexpr Time shortest_glance = std::chrono::milliseconds(1);
    const std::optional<Time> limit = paced_limit(thread);
    pause.span = std::min(
        pause.span,
        limit ? *limit - now_ : std::max(shortest_glance, (now_ - thread.outside->began_at) / 8));
  }
  pause.ends_at_stall = pause.kind == Pause::Kind::idle && !has_given_up_;
  return pause;
}

/// False if real time has to pass first.
bool ThreadScheduler::pass_time() {
  if (!anyone_waits_for_time() && std::ranges::any_of(threads_, [](const RankThread& thread) {
        return thread.parking == nullptr && !thread.is_idle && (has_debt(thread) || thread.outside);
      })) {
    return false;
  }
  const Pause pause = next_pause(time_for_least_debt());
  if (pause.span <= Time::zero()) return false;
  if (pause.kind == Pause::Kind::idle && stalled_since_ && real_now() < next_look_) return false;
  if (make_pause(pause).has_stalled) consider_stall();
  return true;
}

PauseEnd ThreadScheduler::make_pause(const Pause& pause) {
  const bool is_work = pause.kind == Pause::Kind::work;
  for (RankThread& thread : threads_) thread.is_paying = has_debt(thread);
  const Work work = work_;
  PauseEnd end{.passed = pause.span, .prospect = prospect_};
  floor_ = this;
  mutex_.unlock();
  if (!is_work || pause.ends_at_mail) {
    end = gate_->pause(pause, *this);
  } else if (work == Work::declared) {
    gate_->charge(pause.span);
  } else if (work == Work::measured) {
    gate_->compute(pause.span);
  } else {
    gate_->spin(pause.span);
  }
  mutex_.lock();
  floor_ = nullptr;
  prospect_ = end.prospect;
  has_caught_up_ = pause.ends_at_mail;
  knows_time_ = false;
  now_ += end.passed;
  work_off(end.passed, setup_.cores);
  return end;
}

/// What has passed unseen has passed in the latest call, which took one of the cores.
void ThreadScheduler::read_time() {
  if (std::exchange(knows_time_, true)) return;
  const Time before = std::exchange(now_, gate_->now());
  const Time passed = std::max(now_ - before, Time::zero());
  if (last_caller_ != nullptr &&
      !(is_waiting(*last_caller_) && last_caller_->parking->wants_mail)) {
    last_caller_->time_awake += passed;
    time_awake_ += passed;
  }
  work_off(passed, setup_.cores - 1);
}

void ThreadScheduler::work_off(Time passed, int cores) {
  const auto workers = std::ranges::count_if(threads_, &RankThread::is_paying);
  const Time share = workers > cores ? scaled(passed, cores, workers) : passed;
  for (RankThread& thread : threads_) {
    const Time paid =
        std::exchange(thread.is_paying, false) ? std::min(share, thread.debt) : Time();
    thread.debt -= paid;
    if (!has_debt(thread)) thread.indebted_to = 0;
    // MPI libraries wait busily.
    const Time awake = is_waiting(thread) && thread.parking->wants_mail ? passed : paid;
    thread.time_awake += awake;
    time_awake_ = std::min(time_awake_ + awake, 3 * end_of_time);
  }
  if (std::ranges::none_of(threads_, has_debt)) work_ = Work::reading_clock;
}

}  // namespace mpisim
