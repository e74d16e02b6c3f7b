// Preloaded, this makes MPI_Sendrecv_replace flip the byte at the offset FAULTY_BYTE on rank 1.
#include <mpi.h>
#include <stdlib.h>

int MPI_Sendrecv_replace(void* buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                         int source, int recvtag, MPI_Comm comm, MPI_Status* status) {
  int code =
      PMPI_Sendrecv_replace(buf, count, datatype, dest, sendtag, source, recvtag, comm, status);
  int rank;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 1) ((unsigned char*)buf)[atoi(getenv("FAULTY_BYTE"))] ^= 1;
  return code;
}
