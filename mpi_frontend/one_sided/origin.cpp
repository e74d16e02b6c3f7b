#include "mpi_frontend/one_sided/origin.hpp"

#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/packed_data.hpp"
#include "mpi_frontend/one_sided/signals.hpp"

namespace mpisim {
namespace {

/// An estimate of a real library's credits: enough to fill a link. Without a bound, a long epoch
/// would hold all its data in flight, and the network engine all its flows at once.
constexpr int most_large_accesses_pending = 64;

/// An access that gets an answer, which its Target counts until it is over. Then it deletes itself.
class PendingAccess final : public Completion {
 public:
  PendingAccess(Rank& rank, Target& target, const Access& access, const OriginBuffers& buffers,
                AccessRequest* request)
      : target_(target),
        request_(request),
        result_(buffers.result),
        result_type_(buffers.result.type),
        is_bulk_read_(access.is_bulk() && !access.writes()),
        is_bulk_write_(access.is_bulk() && access.writes()),
        is_atomic_(access.is_atomic()),
        awaited_events_(is_bulk_write_ ? 2 : 1) {
    if (is_bulk_read_) data_ = PackedData::room_for(rank, result_, access.size());
    if (is_bulk_write_) data_ = PackedData::of(rank, buffers.source, access.size());
    count_in_target(1);
    if (request_ != nullptr) request_->hold_up();
  }

  BulkTicket ticket_for(Transport& transport, RankId peer) {
    if (is_bulk_read_ || (is_bulk_write_ && transport.peer(peer).remote_access)) {
      return transport.offer_bulk(peer, data_.bytes(), cookie());
    }
    return {.cookie = cookie()};
  }

  void on_answer(Rank& rank, const Arrival& answer) {
    const Signal signal = signal_of(answer.envelope);
    if (signal == Signal::clear_to_write) {
      BulkTicket ticket;
      std::memcpy(&ticket, answer.payload.data(), sizeof ticket);
      return rank.transport().write_bulk(answer.from, ticket, data_.bytes(), cookie());
    }
    if (signal == Signal::data) unpack(rank, answer.payload);
    on_completion(rank);
  }

  void on_refusal(Rank& rank, Window& window, std::string reason) {
    if (request_ != nullptr) {
      request_->fail({MPI_ERR_RMA_RANGE, std::move(reason), Ref<ErrorSite>(&window)});
    } else {
      defer_window_error(window, MPI_ERR_RMA_RANGE, std::move(reason));
    }
    finish(rank);
  }

  void on_completion(Rank& rank) override {
    if (--awaited_events_ > 0) return;
    if (is_bulk_read_ && data_.is_staged()) unpack(rank, data_.bytes());
    finish(rank);
  }

 private:
  void count_in_target(int change) {
    target_.pending_accesses += change;
    if (is_bulk_read_ || is_bulk_write_) target_.pending_bulk += change;
    if (is_bulk_write_ && is_atomic_) target_.pending_bulk_accumulates += change;
  }

  void unpack(Rank& rank, std::span<const std::byte> packed) {
    result_.unpack(packed);
    if (!result_.is_contiguous()) rank.costs().charge_local_work(packed.size());
  }

  void finish(Rank& rank) {
    count_in_target(-1);
    if (request_ != nullptr) request_->complete(rank);
    delete this;
  }

  Target& target_;
  AccessRequest* request_;
  TypedBuffer result_;
  DatatypeRef result_type_;  ///< The program may free it at once.
  PackedData data_;
  bool is_bulk_read_;
  bool is_bulk_write_;
  bool is_atomic_;
  int awaited_events_;  ///< A bulk write needs the end of its transfer, and the target's word.
};

void send_with_data(Rank& rank, Window& window, int peer, const Access& access,
                    const TypedBuffer& data, BulkTicket ticket) {
  std::vector<std::byte> payload = access.to_packet();
  data.pack(payload.data());
  if (!data.is_contiguous()) rank.costs().charge_local_work(data.size());
  Envelope envelope = window_envelope(window, Signal::access, ticket);
  envelope.control = false;
  const RankId id = window.comm->group.id_of(peer);
  if (payload.size() <= Transport::inline_limit) {
    return rank.transport().send_packet(id, envelope, payload, no_cookie);
  }
  CompletionFlag sent;
  rank.transport().send_packet(id, envelope, payload, sent.cookie());
  wait_for_peer(rank, window, peer, "to take the data", [&] { return sent.is_set(); });
}

}  // namespace

void send_access(Rank& rank, Window& window, int peer, Access access, const OriginBuffers& buffers,
                 AccessRequest* request) {
  Target& target = window.targets.at(peer);
  if (access.is_atomic() && window.orders_accumulates) {
    // Packets keep their order, but a bulk transfer can be overtaken.
    wait_for_peer(rank, window, peer, "to apply an earlier accumulate",
                  [&] { return target.pending_bulk_accumulates == 0; });
  }
  Transport& transport = rank.transport();
  const RankId id = window.comm->group.id_of(peer);
  if (access.size() >= transport.peer(id).eager_limit) access.make_bulk();
  if (access.carries_data() && !access.fetches()) {
    target.has_unconfirmed_writes = true;
    return send_with_data(rank, window, peer, access, buffers.source, {});
  }
  if (access.size() > Transport::inline_limit) {
    wait_for_peer(rank, window, peer, "to serve earlier accesses",
                  [&] { return target.pending_accesses < most_large_accesses_pending; });
  }
  const BulkTicket ticket =
      (new PendingAccess(rank, target, access, buffers, request))->ticket_for(transport, id);
  if (access.carries_data()) {
    return send_with_data(rank, window, peer, access, buffers.source, ticket);
  }
  transport.send_packet(id, window_envelope(window, Signal::access, ticket), access.to_packet(),
                        no_cookie);
}

void take_answer(Rank& rank, Window& window, const Arrival& answer) {
  const Cookie cookie = answer.envelope.ticket.cookie;
  auto* access =
      cookie == no_cookie ? nullptr : &static_cast<PendingAccess&>(Completion::of(cookie));
  if (signal_of(answer.envelope) != Signal::refused) return access->on_answer(rank, answer);
  std::string reason(reinterpret_cast<const char*>(answer.payload.data()), answer.payload.size());
  if (access != nullptr) return access->on_refusal(rank, window, std::move(reason));
  defer_window_error(window, MPI_ERR_RMA_RANGE, std::move(reason));
}

}  // namespace mpisim
