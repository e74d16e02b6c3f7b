#include "mpi_frontend/one_sided/target.hpp"

#include <algorithm>
#include <mutex>

#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/one_sided/packed_data.hpp"
#include "mpi_frontend/one_sided/signals.hpp"
#include "mpi_frontend/operations/reduction.hpp"

namespace mpisim {
namespace {

/// Whom an answer to an access goes to.
struct Requester {
  RankId id;
  BulkTicket ticket;

  void answer(Rank& rank, const Window& window, Signal signal,
              std::span<const std::byte> payload = {}) const {
    Envelope envelope = window_envelope(window, signal, ticket);
    envelope.control = signal != Signal::data;
    rank.transport().send_packet(id, envelope, payload, no_cookie);
  }
};

void write_to(const TypedBuffer& place, const Access& access, std::span<const std::byte> packed) {
  if (access.kind() != AccessKind::compare_and_swap) {
    return accumulate(access.operation(), packed, place);
  }
  if (std::ranges::equal(place.bytes(), packed.last(place.size()))) {
    place.unpack(packed.first(place.size()));
  }
}

/// Takes a copy of what the access fetches, which later writes cannot change.
PackedData snapshot(Rank& rank, const TypedBuffer& place) {
  PackedData data = PackedData::staged(rank, place, place.size());
  place.pack(data.bytes().data());
  rank.costs().charge_local_work(place.size());
  return data;
}

/// All in one step, which makes accumulates atomic. It sends the origin what the access fetches.
void apply_write(Rank& rank, const Window& window, const Access& access,
                 std::span<const std::byte> packed, const Requester& origin) {
  const TypedBuffer place = access.place_in(window.memory);
  const PackedData former = access.fetches() ? snapshot(rank, place) : PackedData();
  write_to(place, access, packed);
  if (access.is_atomic() || !place.is_contiguous()) rank.costs().charge_local_work(packed.size());
  if (access.fetches()) origin.answer(rank, window, Signal::data, former.bytes());
}

/// Deletes itself when the data has left.
class BulkRead final : public Completion {
 public:
  BulkRead(Rank& rank, PackedData data, const Requester& origin) : data_(std::move(data)) {
    rank.transport().write_bulk(origin.id, origin.ticket, data_.bytes(), cookie());
  }

  void on_completion(Rank&) override { delete this; }

 private:
  PackedData data_;
};

/// Deletes itself when the data is in the window, which the origin keeps from being freed.
class BulkWrite final : public Completion {
 public:
  BulkWrite(Rank& rank, const Window& window, const Access& access, const Requester& origin)
      : window_(window), access_(access), origin_(origin) {
    const TypedBuffer place = access.place_in(window.memory);
    data_ = access.is_atomic() ? PackedData::staged(rank, place, access.size())
                               : PackedData::room_for(rank, place, access.size());
    Transport& transport = rank.transport();
    if (transport.peer(origin.id).remote_access) {
      transport.read_bulk(origin.id, origin.ticket, data_.bytes(), cookie());
      return;
    }
    const BulkTicket ticket = transport.offer_bulk(origin.id, data_.bytes(), cookie());
    origin.answer(rank, window, Signal::clear_to_write, std::as_bytes(std::span(&ticket, 1)));
  }

  void on_completion(Rank& rank) override {
    if (data_.is_staged()) apply_write(rank, window_, access_, data_.bytes(), origin_);
    if (!access_.fetches()) origin_.answer(rank, window_, Signal::written);
    delete this;
  }

 private:
  const Window& window_;
  Access access_;
  Requester origin_;
  PackedData data_;
};

void serve_read(Rank& rank, const Window& window, const Access& access, const Requester& origin) {
  const TypedBuffer place = access.place_in(window.memory);
  PackedData data = access.is_atomic() && access.is_bulk()
                        ? snapshot(rank, place)
                        : PackedData::of(rank, place, access.size());
  if (access.is_bulk()) {
    new BulkRead(rank, std::move(data), origin);
  } else {
    origin.answer(rank, window, Signal::data, data.bytes());
  }
}

}  // namespace

void serve_access(Rank& rank, Window& window, const Arrival& request) {
  const Access access = Access::of_packet(request.payload);
  const Requester origin{request.from, request.envelope.ticket};
  if (const auto reason = access.misfit(window, window.memory, window.comm->rank)) {
    origin.answer(rank, window, Signal::refused, std::as_bytes(std::span(*reason)));
  } else if (access.carries_data()) {
    apply_write(rank, window, access, request.payload.first(access.size()), origin);
  } else if (access.writes()) {
    new BulkWrite(rank, window, access, origin);
  } else {
    serve_read(rank, window, access, origin);
  }
}

void access_directly(Rank& rank, const Window& window, const WindowMemory& memory,
                     const Access& access, const OriginBuffers& buffers) {
  const TypedBuffer place = access.place_in(memory);
  if (access.kind() == AccessKind::put) {
    copy_data(buffers.source, place);
  } else {
    const PackedData data = PackedData::of(rank, buffers.source, access.written_size());
    std::unique_lock<SharedSegment> guard;
    if (window.segment && access.is_atomic()) guard = std::unique_lock(*window.segment);
    if (access.fetches()) copy_data(place, buffers.result);
    write_to(place, access, data.bytes());
  }
  rank.costs().charge_local_work(access.written_size() + access.fetched_size());
}

}  // namespace mpisim
