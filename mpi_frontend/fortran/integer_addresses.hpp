#pragma once

#include <mpi_constants.h>

#include <vector>

// MPI-1's calls keep addresses in Fortran's default integers, which hold only the lower half. That
// is enough for differences. So that MPI_BOTTOM works too, a rank remembers the addresses that it
// gave out, and restores those that come back unchanged.

namespace mpisim::fortran {

MPI_Fint narrowed_address(MPI_Aint address);
std::vector<MPI_Aint> widened_addresses(const MPI_Fint* displacements, int count);

}  // namespace mpisim::fortran
