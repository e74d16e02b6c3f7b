#include "calls/collectives.hpp"
#include "mpi_frontend/collectives/buffer_arguments.hpp"
#include "mpi_frontend/collectives/perform.hpp"

namespace mpisim {
namespace {

struct RawBuffer {
  const void* address;
  int count;
  MPI_Datatype type;
  BufferNames names;
};

/// The own part of a rank that also holds `all` the parts.
TypedBuffer own_part(Rank& rank, const Communicator& comm, const RawBuffer& given,
                     const Parts& all) {
  if (is_in_place(comm, given.address)) return all[comm.rank];
  const TypedBuffer own = checked_buffer(rank, given.address, given.count, given.type, given.names);
  if (!comm.is_inter()) check_distinct(own, all[comm.rank]);
  return own;
}

/// The same in a call where only the root holds them.
TypedBuffer own_part(Rank& rank, const Communicator& comm, const RawBuffer& given, const Parts& all,
                     int root) {
  if (!has_part(root)) return {};
  if (is_root_of(comm, root)) return own_part(rank, comm, given, all);
  return checked_buffer(rank, given.address, given.count, given.type, given.names);
}

void gather_to_all(Rank& rank, Communicator& comm, const RawBuffer& sent, const Parts& all,
                   MPI_Request* request) {
  const TypedBuffer own = own_part(rank, comm, sent, all);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::allgather(team, keep(own), keep(all));
  });
}

void swap_parts(Rank& rank, Communicator& comm, const Parts& parts, MPI_Request* request) {
  perform_within_group(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::alltoall_in_place(team, keep(parts));
  });
}

void exchange_parts(Rank& rank, Communicator& comm, const Parts& outgoing, const Parts& incoming,
                    MPI_Request* request) {
  if (!comm.is_inter()) check_distinct(outgoing[comm.rank], incoming[comm.rank]);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::alltoall(team, keep(outgoing), keep(incoming));
  });
}

}  // namespace

void calls::barrier(Rank& rank, Communicator& comm, MPI_Request* request) {
  perform(rank, comm, request, [&](auto& team, auto&&) { return collectives::barrier(team); });
}

void calls::bcast(Rank& rank, void* buffer, int count, MPI_Datatype datatype, int root,
                  Communicator& comm, MPI_Request* request) {
  TypedBuffer data;
  if (root != MPI_PROC_NULL) {
    data = checked_buffer(rank, buffer, count, datatype, {"buffer", "count", "datatype"});
  }
  perform(rank, comm, request,
          [&](auto& team, auto&& keep) { return collectives::broadcast(team, keep(data), root); });
}

void calls::gather(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                   void* recvbuf, int recvcount, MPI_Datatype recvtype, int root,
                   Communicator& comm, MPI_Request* request) {
  Parts all;
  if (is_root_of(comm, root))
    all = {checked_buffer(rank, recvbuf, recvcount, recvtype, receive_names)};
  const TypedBuffer own =
      own_part(rank, comm, {sendbuf, sendcount, sendtype, send_names}, all, root);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::gather(team, keep(own), keep(all), root);
  });
}

void calls::gatherv(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                    void* recvbuf, const int* recvcounts, const int* displs, MPI_Datatype recvtype,
                    int root, Communicator& comm, MPI_Request* request) {
  const PartList list{recvbuf, recvcounts, displs, "displs", receive_list_names};
  const Parts all = is_root_of(comm, root) ? checked_parts(rank, comm, list, recvtype) : Parts{};
  const TypedBuffer own =
      own_part(rank, comm, {sendbuf, sendcount, sendtype, send_names}, all, root);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::gatherv(team, keep(own), keep(all), root);
  });
}

void calls::scatter(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                    void* recvbuf, int recvcount, MPI_Datatype recvtype, int root,
                    Communicator& comm, MPI_Request* request) {
  Parts all;
  if (is_root_of(comm, root))
    all = {checked_buffer(rank, sendbuf, sendcount, sendtype, send_names)};
  const TypedBuffer own =
      own_part(rank, comm, {recvbuf, recvcount, recvtype, receive_names}, all, root);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::scatter(team, keep(all), keep(own), root);
  });
}

void calls::scatterv(Rank& rank, const void* sendbuf, const int* sendcounts, const int* displs,
                     MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype,
                     int root, Communicator& comm, MPI_Request* request) {
  const PartList list{sendbuf, sendcounts, displs, "displs", send_list_names};
  const Parts all = is_root_of(comm, root) ? checked_parts(rank, comm, list, sendtype) : Parts{};
  const TypedBuffer own =
      own_part(rank, comm, {recvbuf, recvcount, recvtype, receive_names}, all, root);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::scatterv(team, keep(all), keep(own), root);
  });
}

void calls::allgather(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                      const TypedBuffer& recvbuf, Communicator& comm, MPI_Request* request) {
  gather_to_all(rank, comm, {sendbuf, sendcount, sendtype, send_names}, {recvbuf}, request);
}

void calls::allgatherv(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                       void* recvbuf, const int* recvcounts, const int* displs,
                       MPI_Datatype recvtype, Communicator& comm, MPI_Request* request) {
  const PartList list{recvbuf, recvcounts, displs, "displs", receive_list_names};
  gather_to_all(rank, comm, {sendbuf, sendcount, sendtype, send_names},
                checked_parts(rank, comm, list, recvtype), request);
}

void calls::alltoall(Rank& rank, const void* sendbuf, int sendcount, MPI_Datatype sendtype,
                     const TypedBuffer& recvbuf, Communicator& comm, MPI_Request* request) {
  if (is_in_place(comm, sendbuf)) return swap_parts(rank, comm, {recvbuf}, request);
  exchange_parts(rank, comm, {checked_buffer(rank, sendbuf, sendcount, sendtype, send_names)},
                 {recvbuf}, request);
}

void calls::alltoallv(Rank& rank, const void* sendbuf, const int* sendcounts, const int* sdispls,
                      MPI_Datatype sendtype, void* recvbuf, const int* recvcounts,
                      const int* rdispls, MPI_Datatype recvtype, Communicator& comm,
                      MPI_Request* request) {
  const PartList sent{sendbuf, sendcounts, sdispls, "sdispls", send_list_names};
  const PartList received{recvbuf, recvcounts, rdispls, "rdispls", receive_list_names};
  const Parts incoming = checked_parts(rank, comm, received, recvtype);
  if (is_in_place(comm, sendbuf)) return swap_parts(rank, comm, incoming, request);
  exchange_parts(rank, comm, checked_parts(rank, comm, sent, sendtype), incoming, request);
}

void calls::alltoallw(Rank& rank, const void* sendbuf, const int* sendcounts, const int* sdispls,
                      const MPI_Datatype* sendtypes, void* recvbuf, const int* recvcounts,
                      const int* rdispls, const MPI_Datatype* recvtypes, Communicator& comm,
                      MPI_Request* request) {
  const PartList sent{sendbuf, sendcounts, sdispls, "sdispls", send_types_names};
  const PartList received{recvbuf, recvcounts, rdispls, "rdispls", receive_types_names};
  std::vector<DatatypeRef> sent_types;
  std::vector<DatatypeRef> received_types;
  const Parts incoming = checked_parts(rank, comm, received, recvtypes, received_types);
  if (is_in_place(comm, sendbuf)) return swap_parts(rank, comm, incoming, request);
  exchange_parts(rank, comm, checked_parts(rank, comm, sent, sendtypes, sent_types), incoming,
                 request);
}

}  // namespace mpisim
