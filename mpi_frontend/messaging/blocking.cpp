#include "mpi_frontend/messaging/blocking.hpp"
#include "mpi_frontend/messaging/watcher.hpp"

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
  if (rank.watcher != nullptr && from.peer != MPI_PROC_NULL) [[unlikely]] {
    rank.watcher->on_exchange(outgoing, incoming);
  }
  Send send(outgoing, to);
  exchange_and_wait(rank, send, incoming, from, status);
}

void exchange_and_wait(Rank& rank, Send& send, const TypedBuffer& incoming, const Endpoint& from,
                       MPI_Status* status) {
  send.start(rank);
  Receive receive(incoming, from);
  receive.start(rank);
  wait_for(rank, receive);
  wait_for(rank, send);
  receive.report(rank, status);
}

}  // namespace mpisim
