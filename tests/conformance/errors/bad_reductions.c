#include "driver/suite.h"

static void expect_reductions_refused(int error_class, int count, MPI_Datatype type, MPI_Op op) {
  double* in = scratch(here.size * sizeof(double));
  double out[2];
  EXPECT_ERROR(error_class, MPI_Reduce(in, out, count, type, op, 0, here.comm));
  EXPECT_ERROR(error_class, MPI_Allreduce(in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, MPI_Scan(in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, MPI_Exscan(in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, MPI_Reduce_scatter_block(in, out, count, type, op, here.comm));
}

TEST(bad_reductions, .on = INTRA, .errors_return = true) {
  expect_reductions_refused(MPI_ERR_COUNT, -1, MPI_INT, MPI_SUM);
  expect_reductions_refused(MPI_ERR_TYPE, 1, MPI_DATATYPE_NULL, MPI_SUM);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_INT, MPI_OP_NULL);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_DOUBLE, MPI_BAND);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_INT, MPI_MAXLOC);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_BYTE, MPI_SUM);

  int both = 0;
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Allreduce(&both, &both, 1, MPI_INT, MPI_SUM, here.comm));
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Allreduce(&both, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, here.comm));
  MPI_Op predefined = MPI_SUM;
  EXPECT_ERROR(MPI_ERR_OP, MPI_Op_free(&predefined));
}
