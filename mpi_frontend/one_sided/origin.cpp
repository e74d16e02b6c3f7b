#include "mpi_frontend/one_sided/origin.hpp"

#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/packed_data.hpp"
#include "mpi_frontend/one_sided/signals.hpp"

namespace mpisim {
namespace {

/// An estimate of a real library's credits: enough to fill a link. Without a bound, a long epoch
/// would hold all its data in flight, and the network engine all its flows at once.
constexpr int most_large_accesses_pending = 64;

/// A get or a bulk write, which its Target counts until it is over. Then it deletes itself.
class PendingAccess final : public Completion {
 public:
  PendingAccess(Rank& rank, Target& target, const Access& access, const TypedBuffer& buffer)
      : target_(target),
        buffer_(buffer),
        type_(buffer.type),
        kind_(access.kind()),
        is_bulk_(access.is_bulk()),
        awaited_events_(is_get() ? 1 : 2) {
    if (is_bulk_) {
      data_ = is_get() ? PackedData::room_for(rank, buffer, access.size())
                       : PackedData::of(rank, buffer, access.size());
      ++target.pending_bulk;
    }
    ++target.pending_accesses;
    if (kind_ == AccessKind::accumulate) target.has_bulk_accumulate = true;
  }

  BulkTicket ticket_for(Transport& transport, RankId peer) {
    const bool peer_moves_data = is_bulk_ && (is_get() || transport.peer(peer).remote_access);
    if (peer_moves_data) return transport.offer_bulk(peer, data_.bytes(), cookie());
    return {.cookie = cookie()};
  }

  void on_answer(Rank& rank, const Arrival& answer) {
    const Signal signal = signal_of(answer.envelope);
    if (signal == Signal::refused) return finish();
    if (signal == Signal::clear_to_write) {
      BulkTicket ticket;
      std::memcpy(&ticket, answer.payload.data(), sizeof ticket);
      return rank.transport().write_bulk(answer.from, ticket, data_.bytes(), cookie());
    }
    if (signal == Signal::data) unpack(rank, answer.payload);
    on_completion(rank);
  }

  void on_completion(Rank& rank) override {
    if (--awaited_events_ > 0) return;
    if (is_get() && data_.is_staged()) unpack(rank, data_.bytes());
    finish();
  }

 private:
  bool is_get() const { return kind_ == AccessKind::get; }

  void unpack(Rank& rank, std::span<const std::byte> packed) {
    buffer_.unpack(packed);
    if (!buffer_.is_contiguous()) rank.costs().charge_local_work(packed.size());
  }

  void finish() {
    --target_.pending_accesses;
    if (is_bulk_) --target_.pending_bulk;
    if (kind_ == AccessKind::accumulate) target_.has_bulk_accumulate = false;
    delete this;
  }

  Target& target_;
  TypedBuffer buffer_;
  DatatypeRef type_;  ///< The program may free the buffer's type at once.
  PackedData data_;
  AccessKind kind_;
  bool is_bulk_;
  int awaited_events_;  ///< A write needs the end of its transfer, and the target's word.
};

void send_small_write(Rank& rank, Window& window, int peer, const Access& access,
                      const TypedBuffer& data) {
  std::vector<std::byte> payload = access.to_packet();
  data.pack(payload.data());
  if (!data.is_contiguous()) rank.costs().charge_local_work(data.size());
  Envelope envelope = window_envelope(window, Signal::access);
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

void send_access(Rank& rank, Window& window, int peer, Access access, const TypedBuffer& data) {
  Target& target = window.targets.at(peer);
  if (access.kind() == AccessKind::accumulate) {
    // Accumulates keep their order, but a bulk transfer can be overtaken.
    wait_for_peer(rank, window, peer, "to apply an earlier accumulate",
                  [&] { return !target.has_bulk_accumulate; });
  }
  Transport& transport = rank.transport();
  const RankId id = window.comm->group.id_of(peer);
  if (access.size() >= transport.peer(id).eager_limit) access.make_bulk();
  if (access.carries_data()) {
    target.has_unconfirmed_writes = true;
    return send_small_write(rank, window, peer, access, data);
  }
  if (access.size() > Transport::inline_limit) {
    wait_for_peer(rank, window, peer, "to serve earlier accesses",
                  [&] { return target.pending_accesses < most_large_accesses_pending; });
  }
  const std::vector<std::byte> payload = access.to_packet();
  const BulkTicket ticket =
      (new PendingAccess(rank, target, access, data))->ticket_for(transport, id);
  transport.send_packet(id, window_envelope(window, Signal::access, ticket), payload, no_cookie);
}

void take_answer(Rank& rank, Window& window, const Arrival& answer) {
  if (signal_of(answer.envelope) == Signal::refused) {
    const auto* reason = reinterpret_cast<const char*>(answer.payload.data());
    defer_window_error(window, MPI_ERR_RMA_RANGE, {reason, answer.payload.size()});
  }
  const Cookie cookie = answer.envelope.ticket.cookie;
  if (cookie == no_cookie) return;
  static_cast<PendingAccess&>(Completion::of(cookie)).on_answer(rank, answer);
}

}  // namespace mpisim
