#pragma once

#include "mpi_frontend/messaging/transfer.hpp"

namespace mpisim {

/// What a message itself tells of the call that sent it.
InvolvedCall sender_of(const Arrival& message);

/// Keeps what is known of a message that is too long for `receive`, until that is reported.
[[gnu::cold]] void note_truncation(Rank& rank, const Transfer& receive, const Arrival& message);
[[noreturn]] void reject_truncation(Rank& rank, const Transfer& receive);

/// In a collective both ends know a message's size, so one that is too short is a mistake as well.
[[gnu::cold]] void warn_of_short_share(Rank& rank, const Transfer& receive, const Arrival& message);

}  // namespace mpisim
