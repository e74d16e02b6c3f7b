#include <algorithm>

#include "calls/communicators.hpp"
#include "mpi_frontend/rank/lookups.hpp"

namespace mpisim {

void calls::comm_size(Rank&, Communicator& comm, int& size) { size = comm.size(); }

void calls::comm_rank(Rank&, Communicator& comm, int& rank) { rank = comm.rank; }

void calls::comm_compare(Rank&, Communicator& comm1, Communicator& comm2, int& result) {
  static_assert(MPI_CONGRUENT < MPI_SIMILAR && MPI_SIMILAR < MPI_UNEQUAL);
  result = &comm1 == &comm2 ? MPI_IDENT
                            : std::max({MPI_CONGRUENT, comm1.group.compare(comm2.group),
                                        comm1.remote_group.compare(comm2.remote_group)});
}

void calls::comm_group(Rank& rank, Communicator& comm, MPI_Group& group) {
  group = add_group(rank, comm.group);
}

void calls::comm_test_inter(Rank&, Communicator& comm, int& flag) { flag = comm.is_inter(); }

void calls::comm_remote_size(Rank&, Communicator& comm, int& size) {
  size = comm.remote_group.size();
}

void calls::comm_remote_group(Rank& rank, Communicator& comm, MPI_Group& group) {
  group = add_group(rank, comm.remote_group);
}

}  // namespace mpisim
