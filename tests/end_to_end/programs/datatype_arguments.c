/* Wrong arguments to datatype, operation and collective calls, and right ones that look wrong. */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>

static int failures;

static void expect(int wanted, int code, const char* call) {
  int error_class;
  MPI_Error_class(code, &error_class);
  if (error_class == wanted) return;
  printf("%s gave class %d, not %d\n", call, error_class, wanted);
  ++failures;
}
#define EXPECT(wanted, call) expect(wanted, call, #call)

static void construct(void) {
  MPI_Datatype type;
  MPI_Datatype other = MPI_INT;
  int one[] = {1};
  int four[] = {4};
  int negative[] = {-1};
  int block[] = {MPI_DISTRIBUTE_BLOCK};
  EXPECT(MPI_ERR_COUNT, MPI_Type_contiguous(-1, MPI_INT, &type));
  EXPECT(MPI_ERR_COUNT, MPI_Type_indexed(-1, one, one, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_indexed(1, negative, one, MPI_INT, &type));
  EXPECT(MPI_ERR_TYPE, MPI_Type_vector(1, 1, 1, MPI_DATATYPE_NULL, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_create_hvector(3, 1, LONG_MAX, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_create_subarray(1, four, four, one, MPI_ORDER_C, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_create_subarray(1, four, one, one, 0, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG,
         MPI_Type_create_darray(1, 0, 1, four, block, one, one, MPI_ORDER_C, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG,
         MPI_Type_create_darray(2, 0, 1, four, block, four, one, MPI_ORDER_C, MPI_INT, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_create_f90_real(99, 1, &type));
  EXPECT(MPI_ERR_ARG, MPI_Type_match_size(MPI_TYPECLASS_REAL, 3, &type));
  EXPECT(MPI_ERR_TYPE, MPI_Type_free(&other));

  MPI_Type_contiguous(2, MPI_INT, &type);
  EXPECT(MPI_ERR_ARG, MPI_Type_get_contents(type, 0, 0, 1, NULL, NULL, &other));
  EXPECT(MPI_ERR_TYPE, MPI_Bcast(one, 1, type, 0, MPI_COMM_WORLD));
  other = type;
  MPI_Type_free(&type);
  EXPECT(MPI_ERR_TYPE, MPI_Type_commit(&other));
}

static void pack(void) {
  int values[2] = {1, 2};
  char packed[7];
  int position = 0;
  MPI_Aint wide_position = 0;
  EXPECT(MPI_ERR_TRUNCATE, MPI_Pack(values, 2, MPI_INT, packed, 7, &position, MPI_COMM_WORLD));
  EXPECT(MPI_SUCCESS, MPI_Pack(values, 1, MPI_INT, packed, 7, &position, MPI_COMM_WORLD));
  EXPECT(MPI_ERR_TRUNCATE, MPI_Unpack(packed, 7, &position, values, 1, MPI_INT, MPI_COMM_WORLD));
  EXPECT(MPI_ERR_UNSUPPORTED_DATAREP,
         MPI_Pack_external("native", values, 1, MPI_INT, packed, 7, &wide_position));
}

static void communicate(int rank) {
  MPI_Comm world = MPI_COMM_WORLD;
  int in[4] = {0};
  int out[4];
  int counts[] = {1, -1};
  MPI_Op op = MPI_SUM;
  EXPECT(MPI_ERR_OP, MPI_Op_free(&op));
  EXPECT(MPI_ERR_OP, MPI_Allreduce(in, out, 1, MPI_FLOAT, MPI_BOR, world));
  EXPECT(MPI_ERR_OP, MPI_Allreduce(in, out, 1, MPI_INT, MPI_REPLACE, world));
  EXPECT(MPI_ERR_OP, MPI_Reduce_local(in, out, 1, MPI_INT, MPI_OP_NULL));
  EXPECT(MPI_ERR_BUFFER, MPI_Allreduce(in, in, 1, MPI_INT, MPI_SUM, world));
  EXPECT(MPI_ERR_BUFFER, MPI_Allreduce(in, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, world));
  EXPECT(MPI_ERR_ROOT, MPI_Bcast(in, 1, MPI_INT, 2, world));
  EXPECT(MPI_ERR_ROOT, MPI_Reduce(in, out, 1, MPI_INT, MPI_SUM, MPI_PROC_NULL, world));
  EXPECT(MPI_ERR_COUNT, MPI_Reduce_scatter(in, out, counts, MPI_INT, MPI_SUM, world));
  EXPECT(MPI_ERR_ARG, MPI_Allgatherv(in, 1, MPI_INT, out, NULL, in, MPI_INT, world));

  /* These fail at one rank, which must not keep the other waiting. */
  EXPECT(rank == 0 ? MPI_SUCCESS : MPI_ERR_TRUNCATE, MPI_Bcast(in, 2 - rank, MPI_INT, 0, world));
  EXPECT(rank == 0 ? MPI_ERR_TRUNCATE : MPI_SUCCESS,
         MPI_Gather(in, 2 - rank, MPI_INT, out, 1, MPI_INT, 0, world));

  EXPECT(MPI_SUCCESS, MPI_Exscan(in, rank == 0 ? NULL : out, 1, MPI_INT, MPI_SUM, world));
  EXPECT(MPI_SUCCESS, MPI_Reduce(in, rank == 0 ? out : NULL, 1, MPI_INT, MPI_SUM, 0, world));
  EXPECT(MPI_SUCCESS, MPI_Allgather(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, out, 1, MPI_INT, world));
  EXPECT(MPI_SUCCESS, MPI_Allreduce(NULL, NULL, 0, MPI_INT, MPI_SUM, world));
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  construct();
  pack();
  communicate(rank);
  MPI_Finalize();
  return failures > 0;
}
