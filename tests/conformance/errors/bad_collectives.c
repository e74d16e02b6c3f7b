// All ranks make the same mistake, so that none is left waiting.
#include "driver/suite.h"

static void expect_moves_refused(int error_class, int count, MPI_Datatype type, MPI_Comm comm) {
  int* in = scratch(here.size * sizeof(int));
  int* out = scratch(here.size * sizeof(int));
  int* zeros = scratch(here.size * sizeof(int));
  int* counts = scratch(here.size * sizeof(int));
  for (int rank = 0; rank < here.size; ++rank) counts[rank] = count;
  EXPECT_ERROR(error_class, EITHER(MPI_Bcast, MPI_Ibcast, in, count, type, 0, comm));
  EXPECT_ERROR(error_class,
               EITHER(MPI_Gather, MPI_Igather, in, count, type, out, count, type, 0, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Gatherv, MPI_Igatherv, in, count, type, out, counts, zeros,
                                   type, 0, comm));
  EXPECT_ERROR(error_class,
               EITHER(MPI_Scatter, MPI_Iscatter, in, count, type, out, count, type, 0, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Scatterv, MPI_Iscatterv, in, counts, zeros, type, out, count,
                                   type, 0, comm));
  EXPECT_ERROR(error_class,
               EITHER(MPI_Allgather, MPI_Iallgather, in, count, type, out, count, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Allgatherv, MPI_Iallgatherv, in, count, type, out, counts,
                                   zeros, type, comm));
  EXPECT_ERROR(error_class,
               EITHER(MPI_Alltoall, MPI_Ialltoall, in, count, type, out, count, type, comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Alltoallv, MPI_Ialltoallv, in, counts, zeros, type, out,
                                   counts, zeros, type, comm));
}

TEST(bad_collectives, .on = INTRA, .errors_return = true) {
  expect_moves_refused(MPI_ERR_COUNT, -1, MPI_INT, here.comm);
  expect_moves_refused(MPI_ERR_TYPE, 1, MPI_DATATYPE_NULL, here.comm);
  expect_moves_refused(MPI_ERR_COMM, 1, MPI_INT, MPI_COMM_NULL);
  EXPECT_ERROR(MPI_ERR_COMM, EITHER(MPI_Barrier, MPI_Ibarrier, MPI_COMM_NULL));
  EXPECT_ERROR(MPI_ERR_BUFFER, EITHER(MPI_Bcast, MPI_Ibcast, NULL, 1, MPI_INT, 0, here.comm));

  int in = 0;
  int out;
  const int roots[] = {here.size, MPI_ROOT, MPI_ANY_SOURCE};
  for (int i = 0; i < LENGTH(roots); ++i) {
    EXPECT_ERROR(MPI_ERR_ROOT, EITHER(MPI_Bcast, MPI_Ibcast, &in, 1, MPI_INT, roots[i], here.comm));
    EXPECT_ERROR(MPI_ERR_ROOT, EITHER(MPI_Gather, MPI_Igather, &in, 0, MPI_INT, &out, 0, MPI_INT,
                                      roots[i], here.comm));
    EXPECT_ERROR(MPI_ERR_ROOT, EITHER(MPI_Scatter, MPI_Iscatter, &in, 0, MPI_INT, &out, 0, MPI_INT,
                                      roots[i], here.comm));
    EXPECT_ERROR(MPI_ERR_ROOT, EITHER(MPI_Reduce, MPI_Ireduce, &in, &out, 1, MPI_INT, MPI_SUM,
                                      roots[i], here.comm));
  }
}
