// What a program can ask about the library, its host and the time.

#include "calls/environment.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {

void calls::get_version(Rank&, int& version, int& subversion) {
  version = MPI_VERSION;
  subversion = MPI_SUBVERSION;
}

void calls::get_library_version(Rank&, char* version, int& resultlen) {
  resultlen = store_string("mpisim " MPISIM_VERSION ", with MPICH's ABI", version,
                           MPI_MAX_LIBRARY_VERSION_STRING);
}

void calls::get_processor_name(Rank& rank, char* name, int& resultlen) {
  resultlen = store_string(rank.job().host_name(), name, MPI_MAX_PROCESSOR_NAME);
}

double calls::wtime(Rank& rank) {
  return rank.phase == Rank::Phase::before_init ? 0 : to_seconds(rank.clock().now());
}

/// A real clock counts nanoseconds, and a double loses the simulated one's picoseconds in hours.
double calls::wtick(Rank&) { return 1e-9; }

/// The standard gives it no effect: it is there for profiling libraries to replace.
void calls::pcontrol(Rank&, int) {}

/// MS-MPI's interface versions have the major number in the high byte. 1.0 promises the least.
int calls::msmpi_get_version(Rank&) { return 0x100; }

int calls::msmpi_get_bsend_overhead(Rank&) { return MPI_BSEND_OVERHEAD; }

}  // namespace mpisim
