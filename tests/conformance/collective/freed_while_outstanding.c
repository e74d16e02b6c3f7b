// A collective outlives the handles of its communicator, its datatypes and its operation.
#include "collective/blocks.h"

static void add_ints(void* in, void* in_out, int* count, MPI_Datatype* type) {
  (void)type;
  for (int i = 0; i < *count; ++i) ((int*)in_out)[i] += ((int*)in)[i];
}

TEST(freed_while_outstanding, .on = ANY, .with_data = true) {
  MPI_Comm comm;
  MPI_Datatype types[2];
  MPI_Op op;
  MPI_Comm_dup(here.comm, &comm);
  MPI_Type_dup(here.type, &types[0]);
  MPI_Type_dup(MPI_INT, &types[1]);
  MPI_Op_create(add_ints, false, &op);

  Blocks all = uneven_blocks(0);
  const int one = 1;
  int peers = UNSET;
  MPI_Request requests[2];
  MPI_Iallgatherv(outgoing(contribution())->data, uneven_count(here.rank), types[0], all.data,
                  all.counts, all.displacements, types[0], comm, &requests[0]);
  MPI_Iallreduce(&one, &peers, 1, types[1], op, comm, &requests[1]);
  MPI_Comm_free(&comm);
  MPI_Type_free(&types[0]);
  MPI_Type_free(&types[1]);
  MPI_Op_free(&op);

  // It may take the memory of a type that was freed too soon.
  MPI_Type_vector(3, 1, 7, MPI_DOUBLE, &types[0]);
  MPI_Status statuses[2];
  MPI_Waitall(2, requests, statuses);
  MPI_Type_free(&types[0]);
  EXPECT_BLOCKS(all, contribution_of);
  EXPECT_EQUAL(peers, here.peers);
}
