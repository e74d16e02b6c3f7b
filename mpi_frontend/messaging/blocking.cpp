#include "mpi_frontend/messaging/blocking.hpp"

namespace mpisim {

void send_and_wait(Rank& rank, const TypedBuffer& data, const Endpoint& to, SendMode mode) {
  if (mode == SendMode::standard && send_at_once(rank, data, to)) return;
  Send send(data, to, mode);
  send.start(rank);
  wait_for(rank, send);
}

void receive_and_wait(Rank& rank, const TypedBuffer& data, const Endpoint& from,
                      MPI_Status* status) {
  Receive receive(data, from);
  receive.start(rank);
  wait_for(rank, receive);
  receive.report(rank, status);
}

void exchange_and_wait(Rank& rank, const TypedBuffer& outgoing, const Endpoint& to,
                       const TypedBuffer& incoming, const Endpoint& from, MPI_Status* status) {
  if (send_at_once(rank, outgoing, to)) return receive_and_wait(rank, incoming, from, status);
  Send send(outgoing, to);
  send.start(rank);
  Receive receive(incoming, from);
  receive.start(rank);
  wait_for(rank, receive);
  wait_for(rank, send);
  receive.report(rank, status);
}

}  // namespace mpisim
