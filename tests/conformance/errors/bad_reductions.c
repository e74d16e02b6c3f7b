#include "driver/suite.h"

static void expect_reductions_refused(int error_class, int count, MPI_Datatype type, MPI_Op op) {
  double* in = scratch(here.size * sizeof(double));
  double out[2];
  EXPECT_ERROR(error_class,
               EITHER(MPI_Reduce, MPI_Ireduce, in, out, count, type, op, 0, here.comm));
  EXPECT_ERROR(error_class,
               EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Scan, MPI_Iscan, in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Exscan, MPI_Iexscan, in, out, count, type, op, here.comm));
  EXPECT_ERROR(error_class, EITHER(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, in, out,
                                   count, type, op, here.comm));
}

TEST(bad_reductions, .on = INTRA, .errors_return = true) {
  expect_reductions_refused(MPI_ERR_COUNT, -1, MPI_INT, MPI_SUM);
  expect_reductions_refused(MPI_ERR_TYPE, 1, MPI_DATATYPE_NULL, MPI_SUM);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_INT, MPI_OP_NULL);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_DOUBLE, MPI_BAND);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_INT, MPI_MAXLOC);
  expect_reductions_refused(MPI_ERR_OP, 1, MPI_BYTE, MPI_SUM);

  int both = 0;
  EXPECT_ERROR(MPI_ERR_BUFFER,
               EITHER(MPI_Allreduce, MPI_Iallreduce, &both, &both, 1, MPI_INT, MPI_SUM, here.comm));
  EXPECT_ERROR(MPI_ERR_BUFFER, EITHER(MPI_Allreduce, MPI_Iallreduce, &both, MPI_IN_PLACE, 1,
                                      MPI_INT, MPI_SUM, here.comm));
  MPI_Op predefined = MPI_SUM;
  EXPECT_ERROR(MPI_ERR_OP, MPI_Op_free(&predefined));
}
