#include "mpi_frontend/fortran/common_blocks.hpp"

#pragma GCC visibility push(default)

namespace mpisim::fortran {

// The linker warns if a block is less aligned here than gfortran has it, which grows with -march.
constexpr int block_alignment = 64;

alignas(block_alignment) SpecialBuffers special_buffers;
alignas(block_alignment) IgnoredArrays ignored_arrays;
alignas(block_alignment) NoArguments no_arguments;
alignas(block_alignment) MPI_Fint unweighted;
alignas(block_alignment) MPI_Fint weights_empty;

MPI_Fint f08_bottom;
MPI_Fint f08_in_place;
MPI_Fint f08_error_codes_ignore;
MPI_Fint f08_unweighted;
MPI_Fint f08_weights_empty;
char f08_argv_null;
char f08_argvs_null;

}  // namespace mpisim::fortran

MPI_Fint* MPI_F_STATUS_IGNORE = &mpisim::fortran::special_buffers.status_ignore.count_lo;
MPI_Fint* MPI_F_STATUSES_IGNORE = &mpisim::fortran::ignored_arrays.statuses_ignore.count_lo;

#pragma GCC visibility pop
