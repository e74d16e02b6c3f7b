// The collectives among a topology's neighbours: one message along each edge, all at once.

#include "calls/neighborhoods.hpp"
#include "mpi_frontend/collectives/buffer_arguments.hpp"
#include "mpi_frontend/collectives/perform.hpp"
#include "mpi_frontend/topologies/neighborhood.hpp"

namespace mpisim {
namespace {

/// One for each neighbour on a side.
using Blocks = std::vector<TypedBuffer>;

/// It has started every transfer when it first pauses, so its arguments need not outlive the call.
Task exchange_blocks(collectives::Team& team, const Neighborhood& neighbors, const Blocks& outgoing,
                     const Blocks& incoming) {
  for (std::size_t block = 0; block < incoming.size(); ++block) {
    team.start_receive(incoming[block], neighbors.sources[block]);
  }
  for (std::size_t n = 0; n < outgoing.size(); ++n) {
    const std::size_t block = neighbors.nth_to_send(n);
    team.start_send(outgoing[block], neighbors.destinations[block]);
  }
  co_await team.all_done();
}

void exchange_with(Rank& rank, Communicator& comm, const Neighborhood& neighbors,
                   const Blocks& outgoing, const Blocks& incoming, MPI_Request* request) {
  perform_within_group(rank, comm, request, [&](auto& team, auto&&) {
    return exchange_blocks(team, neighbors, outgoing, incoming);
  });
}

/// One of a call's two buffers, cut into blocks in each way that a call can ask for.
struct NeighborBuffer {
  Rank& rank;
  std::span<const int> neighbors;
  const void* address;
  BufferNames names;

  Blocks repeated(int count, MPI_Datatype type) const {
    if (neighbors.empty()) return {};
    Blocks blocks(neighbors.size(), checked_buffer(rank, address, count, type, names));
    return blocks;
  }

  Blocks in_a_row(int count, MPI_Datatype type) const {
    Blocks blocks = repeated(count, type);
    Count first = 0;
    for (TypedBuffer& block : blocks)
      block = block.slice(std::exchange(first, first + count), count);
    return blocks;
  }

  Blocks listed(const int* counts, const int* displacements, const char* displacements_name,
                MPI_Datatype type) const {
    if (neighbors.empty()) return {};
    Blocks blocks = repeated(largest_count(counts, degree(), names.count), type);
    check_pointer(displacements, displacements_name);
    for (int i = 0; i < degree(); ++i) blocks[i] = blocks[i].slice(displacements[i], counts[i]);
    return blocks;
  }

  Blocks each_typed(const int* counts, const MPI_Aint* displacements,
                    const char* displacements_name, const MPI_Datatype* types) const {
    if (neighbors.empty()) return {};
    largest_count(counts, degree(), names.count);
    check_pointer(displacements, displacements_name);
    check_pointer(types, names.datatype);
    Blocks blocks(neighbors.size());
    for (int i = 0; i < degree(); ++i) {
      // Programs leave the types of unused blocks unset.
      if (counts[i] == 0 || neighbors[i] == MPI_PROC_NULL) continue;
      // With MPI_BOTTOM, the displacement is the address.
      const void* start = address == MPI_IN_PLACE ? address : displace(address, displacements[i]);
      blocks[i] = checked_buffer(rank, start, counts[i], types[i], names);
    }
    return blocks;
  }

  int degree() const { return static_cast<int>(neighbors.size()); }
};

}  // namespace

void calls::neighbor_allgather(Rank& rank, const void* sendbuf, int sendcount,
                               MPI_Datatype sendtype, void* recvbuf, int recvcount,
                               MPI_Datatype recvtype, Communicator& comm, MPI_Request* request) {
  const Neighborhood neighbors(comm);
  const NeighborBuffer sent{rank, neighbors.destinations, sendbuf, send_names};
  const NeighborBuffer received{rank, neighbors.sources, recvbuf, receive_names};
  exchange_with(rank, comm, neighbors, sent.repeated(sendcount, sendtype),
                received.in_a_row(recvcount, recvtype), request);
}

void calls::neighbor_allgatherv(Rank& rank, const void* sendbuf, int sendcount,
                                MPI_Datatype sendtype, void* recvbuf, const int* recvcounts,
                                const int* displs, MPI_Datatype recvtype, Communicator& comm,
                                MPI_Request* request) {
  const Neighborhood neighbors(comm);
  const NeighborBuffer sent{rank, neighbors.destinations, sendbuf, send_names};
  const NeighborBuffer received{rank, neighbors.sources, recvbuf, receive_list_names};
  exchange_with(rank, comm, neighbors, sent.repeated(sendcount, sendtype),
                received.listed(recvcounts, displs, "displs", recvtype), request);
}

void calls::neighbor_alltoall(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                              void* recvbuf, int recvcount, MPI_Datatype recvtype,
                              Communicator& comm, MPI_Request* request) {
  const Neighborhood neighbors(comm);
  const NeighborBuffer sent{rank, neighbors.destinations, sendbuf, send_names};
  const NeighborBuffer received{rank, neighbors.sources, recvbuf, receive_names};
  exchange_with(rank, comm, neighbors, sent.in_a_row(sendcount, sendtype),
                received.in_a_row(recvcount, recvtype), request);
}

void calls::neighbor_alltoallv(Rank& rank, const void* sendbuf, const int* sendcounts,
                               const int* sdispls, MPI_Datatype sendtype, void* recvbuf,
                               const int* recvcounts, const int* rdispls, MPI_Datatype recvtype,
                               Communicator& comm, MPI_Request* request) {
  const Neighborhood neighbors(comm);
  const NeighborBuffer sent{rank, neighbors.destinations, sendbuf, send_list_names};
  const NeighborBuffer received{rank, neighbors.sources, recvbuf, receive_list_names};
  exchange_with(rank, comm, neighbors, sent.listed(sendcounts, sdispls, "sdispls", sendtype),
                received.listed(recvcounts, rdispls, "rdispls", recvtype), request);
}

void calls::neighbor_alltoallw(Rank& rank, const void* sendbuf, const int* sendcounts,
                               const MPI_Aint* sdispls, const MPI_Datatype* sendtypes,
                               void* recvbuf, const int* recvcounts, const MPI_Aint* rdispls,
                               const MPI_Datatype* recvtypes, Communicator& comm,
                               MPI_Request* request) {
  const Neighborhood neighbors(comm);
  const NeighborBuffer sent{rank, neighbors.destinations, sendbuf, send_types_names};
  const NeighborBuffer received{rank, neighbors.sources, recvbuf, receive_types_names};
  exchange_with(rank, comm, neighbors, sent.each_typed(sendcounts, sdispls, "sdispls", sendtypes),
                received.each_typed(recvcounts, rdispls, "rdispls", recvtypes), request);
}

}  // namespace mpisim
