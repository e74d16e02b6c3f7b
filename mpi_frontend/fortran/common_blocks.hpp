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

// The module mpi_f08 has a variable for each instead.
extern MPI_Fint f08_bottom asm("MPIR_F08_MPI_BOTTOM");
extern MPI_Fint f08_in_place asm("MPIR_F08_MPI_IN_PLACE");
extern MPI_Fint f08_error_codes_ignore asm("__mpi_f08_link_constants_MOD_mpi_errcodes_ignore");
extern MPI_Fint f08_unweighted asm("__mpi_f08_link_constants_MOD_mpi_unweighted");
extern MPI_Fint f08_weights_empty asm("__mpi_f08_link_constants_MOD_mpi_weights_empty");
extern char f08_argv_null asm("__mpi_f08_link_constants_MOD_mpi_argv_null");
extern char f08_argvs_null asm("__mpi_f08_link_constants_MOD_mpi_argvs_null");

}  // namespace mpisim::fortran

#pragma GCC visibility pop
