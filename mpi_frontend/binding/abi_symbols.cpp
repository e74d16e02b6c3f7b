// What MPICH's ABI has besides calls. Programs only ever compare these pointers, or pass them on.

#include <mpi_constants.h>

namespace {

int unweighted_mark;
int empty_weights_mark;
int all_variables_mark;

}  // namespace

extern "C" {
#pragma GCC visibility push(default)

int* const MPI_UNWEIGHTED = &unweighted_mark;
int* const MPI_WEIGHTS_EMPTY = &empty_weights_mark;

MPI_F08_status MPIR_F08_MPI_STATUS_IGNORE_OBJ;
MPI_F08_status MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
MPI_F08_status* MPI_F08_STATUS_IGNORE = &MPIR_F08_MPI_STATUS_IGNORE_OBJ;
MPI_F08_status* MPI_F08_STATUSES_IGNORE = &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
MPIR_T_pvar_handle_s* const MPI_T_PVAR_ALL_HANDLES =
    reinterpret_cast<MPI_T_pvar_handle>(&all_variables_mark);

int MPIR_Dup_fn(MPI_Comm, int, void*, void* value, void* copy, int* flag) {
  *static_cast<void**>(copy) = value;
  *flag = 1;
  return MPI_SUCCESS;
}

#pragma GCC visibility pop
}
