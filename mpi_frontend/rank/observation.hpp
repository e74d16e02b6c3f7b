#pragma once

#include <string_view>

#include "mpi_frontend/rank/rank.hpp"

// What a rank tells its Observer, if it has one.

namespace mpisim {

/// Every member calls this for a new communicator, and the first of each group passes it on.
void observe_communicator(Rank& rank, const Communicator& comm, std::string_view name = "");
void observe_communicator_name(Rank& rank, const Communicator& comm, std::string_view name);

inline bool notes_messages(const Rank& rank) {
  return rank.observer != nullptr && rank.observer->wants_message_notes;
}

inline void observe_collective(Rank& rank, const Communicator& comm) {
  if (!notes_messages(rank)) return;
  rank.observer->note({.kind = MessageNote::Kind::collective, .context = comm.context});
}

inline void observe_root(Rank& rank, int root) {
  if (notes_messages(rank)) rank.observer->note({.kind = MessageNote::Kind::root, .peer = root});
}

}  // namespace mpisim
