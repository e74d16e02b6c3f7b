#pragma once

#include <cstring>
#include <span>

#include "mpi_frontend/world/transport.hpp"

// The headers of the active messages that native ranks exchange.

namespace mpisim {

enum MessageId : unsigned { packet_message, bulk_message, errand_message };

template <class Header>
std::span<const std::byte> bytes_of_header(const Header& header) {
  return std::as_bytes(std::span(&header, 1));
}

template <class Header>
Header header_in(const void* bytes) {
  Header header;
  std::memcpy(&header, bytes, sizeof header);
  return header;
}

/// Of any packet.
struct FullHeader {
  RankId from = 0;
  Envelope envelope;
};

/// Of most packets: those that are a whole message and ask for no answer.
struct PlainHeader {
  std::uint64_t context = 0;
  RankId from = 0;
  std::int32_t source = 0;
  std::int32_t tag = 0;
  std::int32_t extra = 0;

  static bool can_hold(const Envelope& envelope, Bytes payload_size) {
    // The binding fails to compile if an envelope gains a member.
    const auto& [kind, flags, control, source, tag, extra, context, size, ticket] = envelope;
    // The key of such a ticket is the sender's call site, which only a simulation can look up.
    return kind == 0 && flags == 0 && !control && size == payload_size &&
           ticket.cookie == no_cookie;
  }
  static PlainHeader of(RankId from, const Envelope& envelope) {
    return {envelope.context, from, envelope.source, envelope.tag, envelope.extra};
  }
};

inline RankId sender_in(std::span<const std::byte> packet_header) {
  const void* bytes = packet_header.data();
  return packet_header.size() == sizeof(FullHeader) ? header_in<FullHeader>(bytes).from
                                                    : header_in<PlainHeader>(bytes).from;
}

/// Completes an arrival that has its payload.
inline void read_packet_header(std::span<const std::byte> bytes, Arrival& arrival) {
  if (bytes.size() == sizeof(FullHeader)) {
    const auto header = header_in<FullHeader>(bytes.data());
    arrival.from = header.from;
    arrival.envelope = header.envelope;
    return;
  }
  const auto header = header_in<PlainHeader>(bytes.data());
  arrival.from = header.from;
  arrival.envelope = {.source = header.source,
                      .tag = header.tag,
                      .extra = header.extra,
                      .context = header.context,
                      .size = arrival.payload.size()};
}

/// Of a piece of a bulk transfer. The key is where it goes, and only the last has a cookie.
using BulkHeader = BulkTicket;

/// What one rank's transport asks of another's, which the frontend never sees.
struct Errand {
  enum class Kind : std::uint32_t {
    complete,      ///< The transfer behind `yours` is over.
    write_to_me,   ///< Send `amount` bytes from `yours` to `mine`.
    add,           ///< Add `amount` to the counter `yours.key`, and answer with `former_value`.
    former_value,  ///< It is `amount`.
  };

  Kind kind = Kind::complete;
  RankId from = 0;
  BulkTicket yours;
  BulkTicket mine;
  std::int64_t amount = 0;
};

}  // namespace mpisim
