#pragma once

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/messaging/receive.hpp"
#include "mpi_frontend/messaging/send.hpp"

// Whole transfers, with their requests on the stack. A status may be null.

namespace mpisim {

inline void wait_for(Rank& rank, const Transfer& transfer) {
  wait_until(
      rank, [&] { return !transfer.is_pending(); },
      [&] { return transfer.describe_direction(rank); });
}

void send_and_wait(Rank& rank, const TypedBuffer& data, const Endpoint& to,
                   SendMode mode = SendMode::standard);

void receive_and_wait(Rank& rank, const TypedBuffer& data, const Endpoint& from,
                      MPI_Status* status = nullptr);

void exchange_and_wait(Rank& rank, const TypedBuffer& outgoing, const Endpoint& to,
                       const TypedBuffer& incoming, const Endpoint& from,
                       MPI_Status* status = nullptr);
/// The same with a send that is yet to start.
void exchange_and_wait(Rank& rank, Send& send, const TypedBuffer& incoming, const Endpoint& from,
                       MPI_Status* status);

}  // namespace mpisim
