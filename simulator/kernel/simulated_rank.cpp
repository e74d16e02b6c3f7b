// How a rank sends, waits and lets time pass.
#include "simulator/kernel/simulated_rank.hpp"

#include "simulator/kernel/bulk_copy.hpp"
#include "simulator/kernel/simulation.hpp"

namespace mpisim {
namespace {

using On = recording::Spent::On;

/// An estimate of an adapter's send queue. Without a bound, a rank that only sends would fill the
/// host's memory before anything was delivered.
constexpr std::uint32_t most_packets_under_way = 4096;

}  // namespace

SimulatedRank::SimulatedRank(Simulation& simulation, SimulatedWorld& world, RankId rank,
                             NodeId place, Time start)
    : Mailbox(rank, place, start),
      simulation_(simulation),
      wake_time_(start),
      started_(start),
      world_(world),
      sleep_alarm_(*this, State::sleeping, nullptr),
      poll_alarm_(*this, State::polling, &simulation.pending_polls_.plain),
      timeout_alarm_(*this, State::polling, &simulation.pending_polls_.with_clock) {
  work_is_delayed = simulation.cores_.delay_work_on(node);
  simulation.events_.schedule(start, next_precedence(), sleep_alarm_);
}

Peer SimulatedRank::peer(RankId other) { return simulation_.courier_.peer(*this, other); }

void SimulatedRank::send_packet(RankId to, const Envelope& envelope,
                                std::span<const std::byte> payload, Cookie cookie) {
  polling_.end();
  simulation_.courier_.send_packet(*this, to, envelope, payload, cookie);
  if (++packets_sent_ % packets_between_pauses != 0) return;
  while (packets_under_way >= most_packets_under_way) {
    idle_until(std::max(clock, simulation_.events_.next_time()), sleep_alarm_, On::full_queue);
  }
}

void SimulatedRank::read_bulk(RankId from, BulkTicket ticket, std::span<std::byte> into,
                              Cookie cookie) {
  if (must_copy(ticket, into)) move_data(simulation_.host_.locate(from, ticket.key), into);
  time_read(from, into.size(), ticket.cookie, cookie);
}

void SimulatedRank::write_bulk(RankId to, BulkTicket ticket, std::span<const std::byte> data,
                               Cookie cookie) {
  if (must_copy(ticket, data)) {
    move_data(data.data(), {simulation_.host_.locate(to, ticket.key), data.size()});
  }
  time_write(to, data.size(), ticket.cookie, cookie);
}

// No correct program looks at either buffer before its completion, so the data can move at any time
// until then. A second thread that copies would slow down computation that is being measured.
void SimulatedRank::move_data(const std::byte* from, std::span<std::byte> into) {
  const RankHost& host = simulation_.host_;
  if (!overflows_cache(into.size(), simulation_.events_.size())) {
    std::copy_n(from, into.size(), into.data());
  } else if (simulation_.job_.request.compute == Compute::none && host.stays_in_place(from) &&
             host.stays_in_place(into.data())) {
    simulation_.courier_.copier().put_off(from, into);
  } else {
    copy_past_cache(from, into);
  }
}

void SimulatedRank::time_read(RankId from, Bytes bytes, Cookie theirs, Cookie ours) {
  simulation_.courier_.read_bulk(*this, from, bytes, theirs, ours);
}

void SimulatedRank::time_write(RankId to, Bytes bytes, Cookie theirs, Cookie ours) {
  simulation_.courier_.write_bulk(*this, to, bytes, theirs, ours);
}

// A blocking wait need not catch up: it takes arrivals in their order, and concludes nothing from
// their absence.
[[gnu::flatten]] const Arrival& SimulatedRank::await(const WaitReason& reason) {
  if (!has_mail()) {
    take();  // Gives back the last message while it is still in the cache.
    reason_ = &reason;
    footprints_ = reason.footprints;
    block(State::awaiting);
  }
  return *take_next(true);
}

const Arrival* SimulatedRank::take() { return take_next(false); }

const Arrival* SimulatedRank::take_next(bool was_awaited) {
  if (in_hand_ != nullptr) simulation_.courier_.recycle(*in_hand_);
  in_hand_ = pop();
  if (in_hand_ == nullptr) return nullptr;
  polling_.end();
  const Time start = clock;
  advance(in_hand_->receive_cost);
  if (simulation_.recorder_ != nullptr) [[unlikely]] {
    simulation_.recorder_->taken(*this, *in_hand_, start, was_awaited);
  }
  return &in_hand_->arrival;
}

const Arrival* SimulatedRank::poll() {
  catch_up();
  if (!has_mail()) {
    const bool read_clock = std::exchange(read_clock_, false);
    const Time step = polling_.next_step(simulation_.prospect(read_clock));
    simulation_.polling_watch_.saw_failed_poll(*this, read_clock);
    idle_until(clock + step, read_clock ? timeout_alarm_ : poll_alarm_, On::failed_poll);
  }
  return take();
}

void SimulatedRank::charge_local_work(Bytes bytes) {
  const Time start = clock;
  advance(simulation_.time_for_local_work_(simulation_.platform_.nodes.core_bandwidth, bytes));
  record_spent(On::copying, start);
}

void SimulatedRank::use_storage(Bytes bytes, Cookie cookie) {
  simulation_.courier_.use_storage(*this, bytes, cookie);
}

void SimulatedRank::catch_up() { wait_until(clock, sleep_alarm_); }

Time SimulatedRank::now() {
  read_clock_ = true;
  return clock;
}

void SimulatedRank::compute(Time duration) {
  if (!polling_.accepts_computation(duration)) return;
  simulation_.polling_watch_.saw_work(duration);
  pass_time(duration, On::work);
}

void SimulatedRank::charge(Time duration) {
  polling_.end();
  simulation_.polling_watch_.saw_work(duration);
  pass_time(duration, On::work);
}

void SimulatedRank::spin(Time duration) { pass_time(duration, On::nap); }

void SimulatedRank::pass_time(Time duration, On on) {
  const Time start = clock;
  advance(duration);
  computed_ += clock - start;
  record_spent(on, start);
  check_time();
}

void SimulatedRank::sleep(Time duration) {
  polling_.saw_sleep(duration);
  const Time start = std::exchange(clock, std::min(clock + duration, end_of_time));
  record_spent(On::nap, start);
  computed_ += duration;
  check_time();
  catch_up();
}

Time SimulatedRank::end_of_delayed(Time work) {
  return simulation_.cores_.finish(id, node, clock, work);
}

void SimulatedRank::record(recording::Kind kind, std::span<const std::byte> body) {
  simulation_.recorder_->record(*this, kind, body);
}

void SimulatedRank::record_spent(On on, Time start) {
  if (simulation_.recorder_ != nullptr) [[unlikely]] {
    simulation_.recorder_->spent(*this, on, start);
  }
}

void SimulatedRank::idle_until(Time time, Alarm& alarm, On on) {
  const Time start = clock;
  wait_until(time, alarm);
  record_spent(on, start);
}

void SimulatedRank::wait_until(Time time, Alarm& alarm) {
  if (simulation_.events_.next_time() > time) {
    clock = simulation_.totals_.simulated = time;
    return check_time();
  }
  wake_time_ = time;
  if (alarm.pending != nullptr) ++*alarm.pending;
  simulation_.events_.schedule(time, after_messages | next_precedence(), alarm);
  block(alarm.ends);
}

void SimulatedRank::check_time() {
  if (clock >= end_of_time) simulation_.end_for_lack_of_time();
  if (simulation_.ended_) stop_with_job();
}

void SimulatedRank::Alarm::happen(Time now) {
  if (pending != nullptr) --*pending;
  if (now != rank.wake_time_) return;
  if (rank.state_ == ends || rank.state_ == State::unborn) rank.wake(now);
}

void SimulatedRank::Alarm::foresee(Distance distance) const {
  if (distance == Distance::near) return rank.expect_mail();
  Footprint{&rank, Mailbox::prefetched_bytes}.prefetch();
}

void SimulatedRank::mail_arrived(Time now) {
  if (state_ == State::awaiting || state_ == State::polling) wake(now);
}

void SimulatedRank::expect_mail() const {
  // Each stack has a page table of its own. The others are fetched while that one is walked.
  __builtin_prefetch(stack_footprint_.start);
  for (const Footprint& footprint : footprints_) footprint.prefetch();
  simulation_.host_.expect_turn(id);
  stack_footprint_.prefetch();
}

const WaitReason* SimulatedRank::wait_reason() const {
  if (state_ != State::awaiting) return nullptr;
  simulation_.host_.restore_stack(id);
  return reason_;
}

void SimulatedRank::block(State state) {
  state_ = state;
  fiber_.suspend();
  displaced_ = true;
}

void SimulatedRank::wake(Time now) {
  clock = std::max(clock, now);
  simulation_.woken_ = this;
}

void SimulatedRank::begin_turn() {
  if (std::exchange(state_, State::running) == State::unborn) {
    const auto live = [](void* self) {
      auto& rank = *static_cast<SimulatedRank*>(self);
      rank.exit(rank.simulation_.host_.run(rank));
    };
    fiber_.prepare(simulation_.host_.allocate_stack(id), live, this);
  }
  simulation_.host_.switch_in(id);
}

void SimulatedRank::end_turn() {
  constexpr Bytes most_of_stack = 896;
  const std::span<const std::byte> stack = simulation_.host_.switch_out(id, fiber_.stack_pointer());
  // Handling an arrival goes deeper than waiting for it. On a common stack, that part is warm.
  const Bytes deeper = stack.data() == fiber_.stack_pointer() ? 384 : 0;
  stack_footprint_ = {stack.data() - deeper, deeper + std::min(stack.size(), most_of_stack)};
}

}  // namespace mpisim
