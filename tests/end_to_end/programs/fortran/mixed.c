/* C starts MPI, and shares attributes and statuses with mixed.f90. It is also a profiling tool. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

void visit_fortran(MPI_Fint* keys, MPI_Aint* pointer, MPI_Fint* status);

static int barriers;

int MPI_Barrier(MPI_Comm comm) {
  ++barriers;
  return PMPI_Barrier(comm);
}

void check_ignored(MPI_Fint* status, MPI_Fint* statuses) {
  assert(status == MPI_F_STATUS_IGNORE && statuses == MPI_F_STATUSES_IGNORE);
}

static void* attribute(int key) {
  void* value = NULL;
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, key, &value, &found);
  assert(found);
  return value;
}

int main(void) {
  MPI_Init(NULL, NULL);
  int keys[3];
  for (int each = 0; each < 3; ++each) {
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &keys[each], NULL);
  }
  MPI_Comm_set_attr(MPI_COMM_WORLD, keys[0], keys);
  MPI_Aint pointer = 0;
  MPI_Fint fortran_status[5];
  visit_fortran(keys, &pointer, fortran_status);

  assert(pointer == (MPI_Aint)keys);
  assert(*(MPI_Fint*)attribute(keys[1]) == -7);
  assert(*(MPI_Aint*)attribute(keys[2]) == 1L << 40);
  assert(barriers == 1);
  MPI_Status status;
  MPI_Status_f2c(fortran_status, &status);
  assert(status.MPI_TAG == 9);

  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Finalize();
  if (rank == 0) puts("passed");
}
