#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/prefetch.hpp"
#include "support/quantities.hpp"

namespace mpisim {

/// Names a rank in the whole job. The first world's ranks count from 0; spawned worlds follow.
using RankId = std::int32_t;

/// Chosen by the caller of an operation, and handed back when that completes.
using Cookie = std::uint64_t;
inline constexpr Cookie no_cookie = 0;

/// Lets a peer move data from or into a buffer of ours. It travels in an envelope.
struct BulkTicket {
  std::uint64_t key = 0;
  Cookie cookie = no_cookie;
};

/// The fixed part of a packet. The transport reads `control` alone.
struct Envelope {
  std::uint8_t kind = 0;
  std::uint8_t flags = 0;
  bool control = false;  ///< Part of a protocol, so not counted as one of the program's messages.
  std::int32_t source = 0;
  std::int32_t tag = 0;
  std::int32_t extra = 0;
  std::uint64_t context = 0;
  Bytes size = 0;
  BulkTicket ticket;
};

/// A packet from a peer, or the completion of an operation of ours.
struct Arrival {
  Cookie completed = no_cookie;  ///< If set, the other members mean nothing.
  RankId from = 0;
  Envelope envelope;
  std::span<const std::byte> payload;
};

struct Peer {
  int node = 0;
  Bytes eager_limit = 0;       ///< Messages of this size and more should go by rendezvous.
  bool remote_access = false;  ///< Whether `read_bulk` works, so the sender need not be in MPI.
};

struct Stall;

/// Says what a blocked rank waits for. Asked only after a deadlock, so waiting costs no text.
class WaitReason {
 public:
  /// Such as "MPI_Recv from rank 1, tag 7, on MPI_COMM_WORLD".
  virtual std::string describe() const = 0;
  /// The same in detail, with the call's place and the peers that could end the wait.
  virtual void explain(Stall&) const {}
  /// Asked by the rank's other threads, which may have ended the wait.
  virtual bool is_over() const { return false; }

  /// What the rank will probably touch when it wakes. A simulation fetches it ahead.
  using Footprints = std::array<Footprint, 4>;
  Footprints footprints;

 protected:
  ~WaitReason() = default;
};

/// The one gate between MPI's semantics and a network, simulated or real.
///
/// Packets keep their order between two ranks. Bulk transfers are unordered and copied once, so a
/// clear-to-send never waits behind two megabytes. A rank may be its own peer.
class Transport {
 public:
  /// Payloads above this size should be sent with a cookie: waiting for it is the flow control.
  static constexpr Bytes inline_limit = 8192;

  virtual Peer peer(RankId id) = 0;
  /// The nodes of `count` ranks, `stride` apart. To override where a peer is costly to look up.
  virtual std::vector<int> nodes_of(RankId first, int count, int stride) {
    std::vector<int> nodes(count);
    for (int index = 0; index < count; ++index) nodes[index] = peer(first + index * stride).node;
    return nodes;
  }

  /// Without a cookie the payload, of any size, may be reused at once; else when that completes.
  virtual void send_packet(RankId to, const Envelope& envelope, std::span<const std::byte> payload,
                           Cookie cookie) = 0;

  /// Opens `buffer` for one transfer by `peer`. `cookie` completes when that is over. A ticket
  /// that no peer uses needs no clean-up.
  virtual BulkTicket offer_bulk(RankId peer, std::span<std::byte> buffer, Cookie cookie) = 0;

  /// Fill `into` from, or copy `data` to, the start of the buffer behind a peer's ticket. The span
  /// may be shorter than that buffer, or empty. Both `cookie` and the ticket's complete.
  virtual void read_bulk(RankId from, BulkTicket ticket, std::span<std::byte> into,
                         Cookie cookie) = 0;
  virtual void write_bulk(RankId to, BulkTicket ticket, std::span<const std::byte> data,
                          Cookie cookie) = 0;

  /// The three ways to get the next arrival, which stays valid until one of them is called again.
  /// `await` blocks. `take` gives null if nothing has arrived, and is free. `poll` is for a call
  /// such as MPI_Test that is about to report failure: finding nothing lets some time pass, so that
  /// a loop around that call ends.
  virtual const Arrival& await(const WaitReason& reason) = 0;
  virtual const Arrival* take() = 0;
  virtual const Arrival* poll() = 0;

 protected:
  ~Transport() = default;
};

}  // namespace mpisim
