#pragma once

#include "mpi_frontend/datatypes/predefined.hpp"
#include "mpi_frontend/rank/rank.hpp"

// From handles to objects and back. `argument` is the name that an error gives the handle.

namespace mpisim {

inline Communicator& find_comm(Rank& rank, MPI_Comm handle, const char* argument) {
  if (handle == MPI_COMM_WORLD) return rank.world;
  if (handle == MPI_COMM_SELF) return rank.self();
  return *rank.communicators.get(handle, argument);
}
Communicator& find_intracomm(Rank& rank, MPI_Comm handle, const char* argument);
Communicator& find_intercomm(Rank& rank, MPI_Comm handle, const char* argument);
/// MPI_COMM_WORLD if the handle is bad.
ErrorSite& error_site_of_comm(Rank& rank, MPI_Comm handle);
/// Gives a new communicator its handle, and the error handler of the one that it was made from.
MPI_Comm add_communicator(Rank& rank, const Ref<Communicator>& made, const Communicator& parent);

const Group& find_group(Rank& rank, MPI_Group handle, const char* argument);
MPI_Group add_group(Rank& rank, const Group& group);
void remove_group(Rank& rank, MPI_Group handle, const char* argument);

inline const Datatype& find_datatype(Rank& rank, MPI_Datatype handle, const char* argument) {
  if (const Datatype* type = find_predefined_type(handle)) return *type;
  return *rank.datatypes.get(handle, argument);
}

inline Request& find_request(Rank& rank, MPI_Request handle, const char* argument) {
  return *rank.requests.get(handle, argument);
}

}  // namespace mpisim
