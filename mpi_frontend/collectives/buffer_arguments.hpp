#pragma once

#include <vector>

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/rank/arguments.hpp"

// The bindings cannot check a collective's buffers, as which of them matter depends on the rank.

namespace mpisim {

inline constexpr BufferNames send_names{"sendbuf", "sendcount", "sendtype"};
inline constexpr BufferNames receive_names{"recvbuf", "recvcount", "recvtype"};
inline constexpr BufferNames send_list_names{"sendbuf", "sendcounts", "sendtype"};
inline constexpr BufferNames receive_list_names{"recvbuf", "recvcounts", "recvtype"};
inline constexpr BufferNames send_types_names{"sendbuf", "sendcounts", "sendtypes"};
inline constexpr BufferNames receive_types_names{"recvbuf", "recvcounts", "recvtypes"};

inline bool is_root_of(const Communicator& comm, int root) {
  return root == (comm.is_inter() ? MPI_ROOT : comm.rank);
}

/// Whether this rank has a part of its own in a call with a root.
inline bool has_part(int root) { return root != MPI_ROOT && root != MPI_PROC_NULL; }

/// On an intercommunicator MPI_IN_PLACE is just a bad address.
inline bool is_in_place(const Communicator& comm, const void* address) {
  return address == MPI_IN_PLACE && !comm.is_inter();
}

/// Refuses an input that is also the output, for which MPI_IN_PLACE exists.
void check_distinct(const TypedBuffer& sent, const TypedBuffer& received);

/// Checks a list of counts, and gives the largest.
int largest_count(const int* counts, int length, const char* argument);

/// The arguments of a call that ends in v or w which say where the parts are.
struct PartList {
  const void* address;
  const int* counts;
  const int* displacements;
  const char* displacements_name;
  BufferNames names;
};

Parts checked_parts(Rank& rank, const Communicator& comm, const PartList& list, MPI_Datatype type);
/// The result points into `types`, which this fills.
Parts checked_parts(Rank& rank, const Communicator& comm, const PartList& list,
                    const MPI_Datatype* handles, std::vector<DatatypeRef>& types);

}  // namespace mpisim
