#pragma once

#include <functional>
#include <optional>

#include "mpi_frontend/rank/rank.hpp"

// Intercommunicators between groups that had none in common. Ids and contexts hold in the whole
// job, so the roots of the two groups need only tell each other their members.

namespace mpisim {

/// Envelope::flags of the packets between roots.
enum class Greeting : std::uint8_t {
  knock,       ///< `context` is the port's number, and the payload the client's group.
  welcome,     ///< `context` is the new communicator's, and the payload the server's group.
  withdrawal,  ///< The client's time is up. A welcome may still cross it.
  refusal,     ///< The port has closed, or the client has withdrawn.
  farewell,    ///< The whole group is done with the communicator of this `context`.
};

/// `visit` pairs an answer with its knock, since several threads of a client may knock at once.
void send_greeting(Rank& rank, RankId to, Greeting greeting, ContextId context,
                   const Group& group = {}, int visit = 0);
/// Nothing for a packet of another chapter.
std::optional<Greeting> greeting_of(const Arrival& packet);
Group group_in(const Arrival& greeting);

/// What one root has learned from the other.
struct Introduction {
  ContextId context = 0;
  RankId root = 0;
  Group group;
  int visit = 0;
};

/// Collective. `meet` runs at the root alone, and an MpiError from it is thrown on all ranks.
/// If it gives no group, the result is MPI_COMM_NULL.
MPI_Comm make_connection(Rank& rank, Communicator& comm, int root,
                         const std::function<Introduction()>& meet);

/// Collective over both groups: waits until all are done with a communicator.
void take_leave(Rank& rank, Communicator& comm);

}  // namespace mpisim
