// All ranks make the same mistake, so that none is left waiting.
#include "driver/suite.h"

static void expect_neighbors_refused(int error_class, int count, MPI_Datatype type, MPI_Comm comm) {
  const int in[2] = {0};
  int out[2];
  const int counts[] = {count, count};
  const int places[] = {0, 1};
  const MPI_Aint offsets[] = {0, sizeof(int)};
  const MPI_Datatype types[] = {type, type};
  EXPECT_ERROR(error_class, EITHER(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, in, count, type,
                                   out, count, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, in, count,
                                   type, out, counts, places, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, count, type,
                                   out, count, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, in, counts,
                                   places, type, out, counts, places, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, in, counts,
                                   offsets, types, out, counts, offsets, types, comm));
}

TEST(bad_neighborhoods, .on = INTRA, .errors_return = true) {
  MPI_Comm ring;
  MPI_Cart_create(here.comm, 1, &here.size, INTS(true), false, &ring);
  expect_neighbors_refused(MPI_ERR_COUNT, -1, MPI_INT, ring);
  expect_neighbors_refused(MPI_ERR_TYPE, 1, MPI_DATATYPE_NULL, ring);
  expect_neighbors_refused(MPI_ERR_COMM, 1, MPI_INT, MPI_COMM_NULL);
  expect_neighbors_refused(MPI_ERR_TOPOLOGY, 1, MPI_INT, MPI_COMM_WORLD);
  int out[2];
  EXPECT_ERROR(MPI_ERR_BUFFER,
               MPI_Neighbor_allgather(MPI_IN_PLACE, 1, MPI_INT, out, 1, MPI_INT, ring));
  MPI_Comm_free(&ring);
}
