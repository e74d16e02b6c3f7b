#pragma once

#include "mpi_frontend/info/info.hpp"

namespace mpisim {

/// What MPI_INFO_ENV holds: how and where this rank was started.
Info start_facts(Rank& rank);

}  // namespace mpisim
