#include "mpi_frontend/native/ucx/ucx_transport.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <thread>

namespace mpisim {

UcxTransport::UcxTransport(RankId own_id, Surroundings& surroundings)
    : own_id_(own_id), surroundings_(surroundings), background_([this] {
        while (operations_.any_is_pending() && progress_workers()) continue;
        return operations_.any_is_pending();
      }) {}

std::string UcxTransport::open(Medium medium, bool stays_on_this_node) {
  Port& port = *ports_.emplace_back(new Port{UcxWorker(medium, stays_on_this_node), *this});
  port.worker.listen(packet_message, on_packet, &port);
  port.worker.listen(bulk_message, on_bulk, &port);
  port.worker.listen(errand_message, on_errand, &port);
  return port.worker.address();
}

std::string UcxTransport::open_rings(const Identity& own) {
  return rings_.open(worker_for(Medium::shm), own);
}

UcxWorker& UcxTransport::worker_for(Medium medium) {
  const auto medium_of = [](const auto& port) { return port->worker.medium(); };
  return (*std::ranges::find(ports_, medium, medium_of))->worker;
}

UcxTransport::Link& UcxTransport::add_link(RankId id) {
  if (id >= std::ssize(links_)) links_.resize(id + 1);
  links_[id] = std::make_unique<Link>(Link{.route = surroundings_.route_to(id)});
  Link& link = *links_[id];
  link.copies_directly = link.route.medium == Medium::shm;
  return link;
}

void UcxTransport::connect(Link& link, ucp_ep_h& endpoint) {
  try {
    endpoint = worker_for(link.route.medium).connect(link.route.address);
  } catch (const std::runtime_error& error) {
    surroundings_.lose_contact(error.what());
  }
  if (&endpoint == &link.packets && link.route.medium == Medium::shm) {
    link.ring = NeighbourRings::writer_to(endpoint, link.route.rings_key, own_id_);
  }
}

void UcxTransport::count_message(Bytes size) {
  ++messages_;
  bytes_ += static_cast<std::int64_t>(size);
}

[[gnu::flatten]] void UcxTransport::send_packet(RankId to, const Envelope& envelope,
                                                std::span<const std::byte> payload, Cookie cookie) {
  const Visit visit(*this);
  if (!envelope.control) count_message(payload.size());
  if (to == own_id_) {
    Arrival& arrival = inbox_.add_packet(payload, {});
    arrival.from = own_id_;
    arrival.envelope = envelope;
    return inbox_.add_completion(cookie);
  }
  if (operations_.any_is_pending()) progress_workers();
  Link& link = link_to(to);
  ucp_ep_h endpoint = connected(link, link.packets);
  const auto send = [&](const auto& header) {
    if (link.ring.write(header, payload)) return inbox_.add_completion(cookie);
    operations_.send(endpoint, {.id = packet_message,
                                .header = bytes_of_header(header),
                                .data = payload,
                                .cookie = cookie,
                                .frees_data = cookie == no_cookie});
  };
  if (PlainHeader::can_hold(envelope, payload.size()))
    return send(PlainHeader::of(own_id_, envelope));
  send(FullHeader{own_id_, envelope});
}

ucs_status_t UcxTransport::on_packet(void* port, const void* header, std::size_t header_size,
                                     void* data, std::size_t size,
                                     const ucp_am_recv_param_t* facts) {
  auto& [worker, transport] = *static_cast<Port*>(port);
  const bool can_keep = (facts->recv_attr & UCP_AM_RECV_ATTR_FLAG_DATA) != 0;
  const std::span header_bytes(static_cast<const std::byte*>(header), header_size);
  transport.rings_.make_way(sender_in(header_bytes), transport.inbox_);
  Arrival& arrival = transport.inbox_.add_packet({static_cast<const std::byte*>(data), size},
                                                 {.worker = can_keep ? worker.handle() : nullptr});
  read_packet_header(header_bytes, arrival);
  return can_keep ? UCS_INPROGRESS : UCS_OK;
}

void UcxTransport::send_errand(RankId to, Errand errand) {
  errand.from = own_id_;
  if (to == own_id_) return errands_.push_back(errand);
  Link& link = link_to(to);
  operations_.send(connected(link, link.packets), {errand_message, bytes_of_header(errand)});
}

ucs_status_t UcxTransport::on_errand(void* port, const void* header, std::size_t /*header_size*/,
                                     void* /*data*/, std::size_t /*size*/,
                                     const ucp_am_recv_param_t* /*facts*/) {
  static_cast<Port*>(port)->transport.errands_.push_back(header_in<Errand>(header));
  return UCS_OK;
}

void UcxTransport::run_errand(const Errand& errand) {
  switch (errand.kind) {
    case Errand::Kind::complete:
      return inbox_.add_completion(errand.yours.cookie);
    case Errand::Kind::write_to_me: {
      const std::span data(reinterpret_cast<const std::byte*>(errand.yours.key), errand.amount);
      return send_bulk(errand.from, errand.mine, data, errand.yours.cookie);
    }
    case Errand::Kind::add: {
      std::int64_t& value = counters_[errand.yours.key];
      const std::int64_t former = std::exchange(value, value + errand.amount);
      return send_errand(errand.from, {.kind = Errand::Kind::former_value, .amount = former});
    }
    case Errand::Kind::former_value:
      former_value_ = errand.amount;
  }
}

bool UcxTransport::progress_workers() {
  bool has_moved = false;
  for (const auto& port : ports_) has_moved |= port->worker.progress();
  return has_moved;
}

bool UcxTransport::progress() {
  // Rings alone must not keep UCX from its turn.
  constexpr unsigned turns_without_ucx = 16;
  const bool has_read = rings_.read(inbox_);
  if (has_read && ++ring_turns_ % turns_without_ucx != 0) return true;
  const bool has_moved = progress_workers() || has_read || !errands_.empty();
  for (; !errands_.empty(); errands_.pop_front()) run_errand(errands_.front());
  if (operations_.failure() != UCS_OK) {
    surroundings_.lose_contact(ucs_status_string(operations_.failure()));
  }
  return has_moved;
}

template <class Condition>
void UcxTransport::progress_until(const Condition& is_done) {
  for (unsigned idle_turns = 0; !is_done();) {
    if (progress()) {
      idle_turns = 0;
    } else if (!is_done()) {
      rest(++idle_turns);
    }
  }
}

void UcxTransport::rest(unsigned idle_turns) {
  // Other jobs, or ranks that another has spawned, may need our core. A turn takes about 20 ns.
  constexpr unsigned turns_between_yields = 1 << 12;
  constexpr unsigned turns_between_reviews = 1 << 20;
  if (watch_ && watch_->is_over()) {
    inbox_.add_completion(watch_->cookie);
    watch_.reset();
  } else if (sleeps_ || watch_) {
    // While UCX connects, or finds a peer's queue full, it wakes us at once and for nothing.
    if (idle_turns > 2) std::this_thread::sleep_for(std::chrono::microseconds(20));
    sleep();
  } else if (idle_turns % turns_between_reviews == 0) {
    reconsider_waiting();
  } else if (idle_turns % turns_between_yields == 0) {
    sched_yield();
  }
}

void UcxTransport::sleep() {
  // For what causes no event: UCX connecting, or a packet written as its ring was closed.
  constexpr int most_milliseconds = 100;
  rings_.close();
  std::array<pollfd, all_media.size() + 2> sources{};
  nfds_t count = 0;
  for (const auto& port : ports_) {
    const int descriptor = port->worker.prepare_to_sleep();
    if (descriptor < 0) return static_cast<void>(sched_yield());
    sources[count++] = {descriptor, POLLIN, 0};
  }
  if (watch_) sources[count++] = {watch_->descriptor, POLLIN, 0};
  pollfd& interruptions = sources[count++] = {interruptions_, POLLIN, 0};
  is_asleep_ = true;
  if (!is_interrupted_) ::poll(sources.data(), count, most_milliseconds);
  is_asleep_ = false;
  eventfd_t ignored = 0;
  if (interruptions.revents != 0) eventfd_read(interruptions_, &ignored);
}

[[gnu::flatten]] const Arrival& UcxTransport::await(const WaitReason& /*reason*/) {
  const Visit visit(*this);
  inbox_.release_taken();
  progress_until([this] { return !inbox_.empty(); });
  return inbox_.take();
}

const Arrival* UcxTransport::await_or_interruption(const WaitReason& /*reason*/) {
  if (interruptions_ < 0) interruptions_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  const Visit visit(*this);
  inbox_.release_taken();
  progress_until([this] { return !inbox_.empty() || is_interrupted_; });
  if (!inbox_.empty()) return &inbox_.take();
  is_interrupted_ = false;
  return nullptr;
}

void UcxTransport::interrupt() {
  is_interrupted_ = true;
  if (is_asleep_) eventfd_write(interruptions_, 1);
}

const Arrival* UcxTransport::take() {
  const Visit visit(*this);
  inbox_.release_taken();
  if (inbox_.empty()) progress();
  return inbox_.empty() ? nullptr : &inbox_.take();
}

const Arrival* UcxTransport::poll() {
  if (sleeps_) sched_yield();
  return take();
}

void UcxTransport::complete(Cookie cookie) {
  const Visit visit(*this);
  inbox_.add_completion(cookie);
}

void UcxTransport::complete_when(int descriptor, std::function<bool()> is_over, Cookie cookie) {
  watch_ = {descriptor, std::move(is_over), cookie};
}

void UcxTransport::flush() {
  const Visit visit(*this);
  for (const auto& port : ports_) operations_.flush(port->worker.handle());
  progress_until([this] { return !operations_.any_is_pending(); });
}

std::int64_t UcxTransport::fetch_and_add(RankId home, std::uint64_t counter, std::int64_t amount) {
  const Visit visit(*this);
  former_value_.reset();
  send_errand(home, {.kind = Errand::Kind::add, .yours = {counter}, .amount = amount});
  progress_until([this] { return former_value_.has_value(); });
  return former_value_.value_or(0);
}

}  // namespace mpisim
