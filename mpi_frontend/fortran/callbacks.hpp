#pragma once

#include <mpi_constants.h>

namespace mpisim::fortran {

/// A Fortran subroutine, whatever its arguments.
using Procedure = void();

// These stand in for the C calls, which cannot tell a callback's language. Each gives an error
// code.

/// MPI_KEYVAL_CREATE, whose callbacks take default integers.
int comm_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Fint extra_state);
int comm_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state);
int type_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state);
int win_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state);
int file_create_errhandler(Procedure* handler, MPI_Errhandler* errhandler);

// The relays are C callbacks that call the procedures which their extra state holds.

/// The procedures get the program's own variable, as in MPICH. `relay_free` ends the result's life.
void* grequest_start_state(Procedure* query, Procedure* free, Procedure* cancel,
                           MPI_Aint* extra_state);
MPI_Grequest_query_function relay_query;
MPI_Grequest_free_function relay_free;
MPI_Grequest_cancel_function relay_cancel;

/// The result lives as long as the rank.
void* register_datarep_state(Procedure* read, Procedure* write, Procedure* extent,
                             const MPI_Aint* extra_state);
MPI_Datarep_conversion_function relay_read;
MPI_Datarep_conversion_function relay_write;
MPI_Datarep_extent_function relay_extent;
/// Whether it is MPI_CONVERSION_FN_NULL.
bool is_no_conversion(Procedure* conversion);

}  // namespace mpisim::fortran
