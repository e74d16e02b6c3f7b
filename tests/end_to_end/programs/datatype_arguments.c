/* Wrong arguments to calls of many kinds, and right ones that look wrong. */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void expect(int wanted, int code, const char* call) {
  int error_class;
  MPI_Error_class(code, &error_class);
  if (error_class == wanted) return;
  printf("%s gave class %d, not %d\n", call, error_class, wanted);
  ++failures;
}
#define EXPECT(wanted, call) expect(wanted, call, #call)

static void expect_text(const char* wanted, int code) {
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  if (strstr(text, wanted) != NULL) return;
  printf("'%s' lacks '%s'\n", text, wanted);
  ++failures;
}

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
  expect_text("p is -1", MPI_Type_create_f90_real(-1, 1, &type));
  expect_text("r is -1", MPI_Type_create_f90_complex(MPI_UNDEFINED, -1, &type));
  expect_text("r is -1", MPI_Type_create_f90_integer(-1, &type));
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

  position = 0;
  EXPECT(MPI_ERR_BUFFER, MPI_Pack(values, 1, MPI_INT, MPI_IN_PLACE, 7, &position, MPI_COMM_WORLD));
  EXPECT(MPI_ERR_BUFFER,
         MPI_Unpack(MPI_IN_PLACE, 7, &position, values, 1, MPI_INT, MPI_COMM_WORLD));
  EXPECT(MPI_ERR_BUFFER,
         MPI_Pack_external("external32", values, 1, MPI_INT, MPI_IN_PLACE, 7, &wide_position));
  EXPECT(MPI_ERR_BUFFER,
         MPI_Unpack_external("external32", MPI_IN_PLACE, 7, &wide_position, values, 1, MPI_INT));
  EXPECT(MPI_ERR_BUFFER, MPI_Buffer_attach(MPI_IN_PLACE, 1000));
  EXPECT(MPI_ERR_BUFFER, MPI_Buffer_detach(MPI_IN_PLACE, &position));
}

static int delete_again(MPI_Comm comm, int key, void* value, void* calls) {
  ++*(int*)calls;
  EXPECT(MPI_ERR_OTHER, MPI_Comm_delete_attr(comm, key));
  EXPECT(MPI_ERR_OTHER, MPI_Comm_set_attr(comm, key, value));
  EXPECT(MPI_ERR_OTHER, MPI_Comm_free(&comm));
  return MPI_SUCCESS;
}

static void use_attributes(void) {
  MPI_Comm comm;
  int key;
  int calls = 0;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, delete_again, &key, &calls);
  expect_text("type_keyval was made", MPI_Type_set_attr(MPI_INT, key, NULL));
  expect_text("comm_keyval is MPI_KEYVAL_INVALID", MPI_Comm_delete_attr(comm, MPI_KEYVAL_INVALID));
  MPI_Comm_set_attr(comm, key, NULL);
  EXPECT(MPI_SUCCESS, MPI_Comm_set_attr(comm, key, NULL));
  EXPECT(MPI_SUCCESS, MPI_Comm_free(&comm));
  failures += calls != 2;
}

static int make_graph(const int* source_weights, const int* destination_weights) {
  const int first = 0;
  MPI_Comm graph;
  return MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &first, source_weights, 1, &first,
                                        destination_weights, MPI_INFO_NULL, 0, &graph);
}

static void weigh_edges(void) {
  expect_text("both be MPI_UNWEIGHTED", make_graph(MPI_UNWEIGHTED, (int[]){1}));
  expect_text("destweights[0] is -1", make_graph((int[]){1}, (int[]){-1}));
}

static void replace(void) {
  int values[2] = {0};
  MPI_Win window;
  MPI_Win_create(values, sizeof(int), 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPI_Win_fence(0, window);
  EXPECT(MPI_ERR_TYPE,
         MPI_Accumulate(&values[1], 1, MPI_FLOAT, 0, 0, 1, MPI_INT, MPI_REPLACE, window));
  EXPECT(MPI_SUCCESS,
         MPI_Accumulate(&values[1], 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, window));
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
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
  EXPECT(MPI_SUCCESS, MPI_Exscan(in, rank == 0 ? in : out, 1, MPI_INT, MPI_SUM, world));
  EXPECT(MPI_SUCCESS, MPI_Reduce(in, rank == 0 ? out : NULL, 1, MPI_INT, MPI_SUM, 0, world));
  EXPECT(MPI_SUCCESS, MPI_Allgather(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, out, 1, MPI_INT, world));
  EXPECT(MPI_SUCCESS, MPI_Allreduce(NULL, NULL, 0, MPI_INT, MPI_SUM, world));
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm early;
  MPI_Comm_dup(MPI_COMM_WORLD, &early);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  /* It has no handler of its own, and so follows the world's. */
  EXPECT(MPI_ERR_ARG, MPI_Comm_dup(early, NULL));
  MPI_Comm_free(&early);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  construct();
  pack();
  use_attributes();
  weigh_edges();
  replace();
  communicate(rank);
  MPI_Finalize();
  return failures > 0;
}
