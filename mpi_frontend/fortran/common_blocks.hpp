#pragma once

#include <mpi_constants.h>

// The common blocks of mpif.h, under MPICH's names. A program's own copies take the place of ours
// when it is loaded. Nothing is ever stored in them: a member's address is what says, for example,
// MPI_IN_PLACE.

#pragma GCC visibility push(default)

namespace mpisim::fortran {

struct SpecialBuffers {
  MPI_Fint bottom;
  MPI_Fint in_place;
  MPI_Status status_ignore;
};

struct IgnoredArrays {
  MPI_Status statuses_ignore;
  MPI_Fint error_codes_ignore;
};

struct NoArguments {
  char argvs_null;
  char argv_null;
};

extern SpecialBuffers special_buffers asm("mpipriv1_");
extern IgnoredArrays ignored_arrays asm("mpipriv2_");
extern NoArguments no_arguments asm("mpiprivc_");
extern MPI_Fint unweighted asm("mpifcmb5_");
extern MPI_Fint weights_empty asm("mpifcmb9_");

}  // namespace mpisim::fortran

#pragma GCC visibility pop
