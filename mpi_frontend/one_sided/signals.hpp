#pragma once

#include "mpi_frontend/one_sided/window.hpp"
#include "mpi_frontend/rank/rank.hpp"

// The packets of a window. Their `context` is the window's, and `source` is the sender's rank in
// it.

namespace mpisim {

/// Envelope::flags.
enum class Signal : std::uint8_t {
  /// A put, a get or any accumulate. The ticket has a cookie if the origin wants an answer.
  access,

  // Answers to an access, which return its ticket.
  data,            ///< The payload is what the access fetches.
  clear_to_write,  ///< The payload is the target's ticket.
  written,
  refused,  ///< The payload says why.

  // Synchronization, with no payload.
  post,
  complete,
  lock_shared,
  lock_exclusive,
  lock_further,  ///< Shared, for an origin that holds another lock of the window.
  granted,
  unlock,
  flush,
  confirmed,  ///< Answers the last two.
};

inline Signal signal_of(const Envelope& envelope) { return Signal{envelope.flags}; }
inline bool answers_access(Signal signal) {
  return signal > Signal::access && signal < Signal::post;
}

Envelope window_envelope(const Window& window, Signal signal, BulkTicket ticket = {});

/// For synchronization. A signal to the rank itself takes effect at once.
void send_signal(Rank& rank, Window& window, int peer, Signal signal);
void take_signal(Rank& rank, Window& window, int peer, Signal signal);

}  // namespace mpisim
