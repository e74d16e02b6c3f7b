#include "mpi_frontend/collectives/buffer_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mpisim {

void check_distinct(const TypedBuffer& sent, const TypedBuffer& received) {
  if (sent.address != received.address || sent.type != received.type) return;
  if (sent.size() == 0 || received.size() == 0) return;
  throw MpiError{.error_class = MPI_ERR_BUFFER,
                 .message = "sendbuf and recvbuf overlap: use MPI_IN_PLACE",
                 .cure =
                     "Use two buffers, or pass MPI_IN_PLACE for one of them, on the root alone if "
                     "the call has one."};
}

int largest_count(const int* counts, int length, const char* argument) {
  check_pointer(counts, argument);
  const auto [smallest, largest] = std::minmax_element(counts, counts + length);
  if (*smallest < 0)
    check_count(*smallest, fmt::format("{}[{}]", argument, smallest - counts).c_str());
  return *largest;
}

Parts checked_parts(Rank& rank, const Communicator& comm, const PartList& list, MPI_Datatype type) {
  const int largest = largest_count(list.counts, comm.peers().size(), list.names.count);
  check_pointer(list.displacements, list.displacements_name);
  return {checked_buffer(rank, list.address, largest, type, list.names), list.counts,
          list.displacements};
}

Parts checked_parts(Rank& rank, const Communicator& comm, const PartList& list,
                    const MPI_Datatype* handles, std::vector<DatatypeRef>& types) {
  const int peers = comm.peers().size();
  largest_count(list.counts, peers, list.names.count);
  check_pointer(list.displacements, list.displacements_name);
  check_pointer(handles, list.names.datatype);
  types.reserve(peers);
  for (int peer = 0; peer < peers; ++peer) {
    const int count = list.counts[peer];
    // Programs leave the types of empty parts unset.
    const MPI_Datatype handle = count > 0 ? handles[peer] : MPI_BYTE;
    types.emplace_back(checked_buffer(rank, list.address, count, handle, list.names).type);
  }
  return {{list.address}, list.counts, list.displacements, types.data()};
}

}  // namespace mpisim
