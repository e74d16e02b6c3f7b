#include "calls/point_to_point.hpp"
#include "mpi_frontend/messaging/blocking.hpp"
#include "mpi_frontend/point_to_point/buffered_sends.hpp"

namespace mpisim {
namespace {

template <class Kind, class... Arguments>
MPI_Request add_started(Rank& rank, const Arguments&... arguments) {
  auto request = rank.make_request<Kind>(arguments...);
  Kind& made = *request;
  // The handle comes first: if there is none left, nothing may be in flight.
  const MPI_Request handle = rank.requests.add(std::move(request));
  try {
    made.start(rank);
  } catch (...) {
    rank.requests.remove(handle);
    throw;
  }
  return handle;
}

template <class Kind, class... Arguments>
MPI_Request add_persistent(Rank& rank, const Arguments&... arguments) {
  auto request = rank.make_request<Kind>(arguments...);
  request->make_persistent();
  return rank.requests.add(std::move(request));
}

}  // namespace

void calls::send(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm) {
  send_and_wait(rank, buf, {comm, dest, tag});
}

void calls::ssend(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm) {
  send_and_wait(rank, buf, {comm, dest, tag}, SendMode::synchronous);
}

void calls::bsend(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm) {
  send_buffered(rank, buf, {comm, dest, tag});
}

void calls::recv(Rank& rank, const TypedBuffer& buf, int source, int tag, Communicator& comm,
                 MPI_Status* status) {
  receive_and_wait(rank, buf, {comm, source, tag}, status);
}

void calls::sendrecv(Rank& rank, const TypedBuffer& sendbuf, int dest, int sendtag,
                     const TypedBuffer& recvbuf, int source, int recvtag, Communicator& comm,
                     MPI_Status* status) {
  exchange_and_wait(rank, sendbuf, {comm, dest, sendtag}, recvbuf, {comm, source, recvtag}, status);
}

void calls::sendrecv_replace(Rank& rank, const TypedBuffer& buf, int dest, int sendtag, int source,
                             int recvtag, Communicator& comm, MPI_Status* status) {
  Send outgoing(buf, {comm, dest, sendtag});
  outgoing.copy_data_aside(rank);
  exchange_and_wait(rank, outgoing, buf, {comm, source, recvtag}, status);
}

void calls::isend(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                  MPI_Request& request) {
  request = add_started<Send>(rank, buf, Endpoint{comm, dest, tag});
}

void calls::issend(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                   MPI_Request& request) {
  request = add_started<Send>(rank, buf, Endpoint{comm, dest, tag}, SendMode::synchronous);
}

void calls::ibsend(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                   MPI_Request& request) {
  request = add_started<BufferedSend>(rank, buf, Endpoint{comm, dest, tag});
}

void calls::irecv(Rank& rank, const TypedBuffer& buf, int source, int tag, Communicator& comm,
                  MPI_Request& request) {
  request = add_started<Receive>(rank, buf, Endpoint{comm, source, tag});
}

void calls::send_init(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                      MPI_Request& request) {
  request = add_persistent<Send>(rank, buf, Endpoint{comm, dest, tag});
}

void calls::ssend_init(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                       MPI_Request& request) {
  request = add_persistent<Send>(rank, buf, Endpoint{comm, dest, tag}, SendMode::synchronous);
}

void calls::bsend_init(Rank& rank, const TypedBuffer& buf, int dest, int tag, Communicator& comm,
                       MPI_Request& request) {
  request = add_persistent<BufferedSend>(rank, buf, Endpoint{comm, dest, tag});
}

void calls::recv_init(Rank& rank, const TypedBuffer& buf, int source, int tag, Communicator& comm,
                      MPI_Request& request) {
  request = add_persistent<Receive>(rank, buf, Endpoint{comm, source, tag});
}

}  // namespace mpisim
