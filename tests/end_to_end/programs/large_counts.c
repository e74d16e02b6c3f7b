// MPI-4's forms of MPI-3's calls, as a binary from MPICH's compiler has them. Run on three ranks.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition)

static int rank;

static void check(int holds, const char* text) {
  if (holds) return;
  fprintf(stderr, "rank %d: not so: %s\n", rank, text);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void multiply(void* in, void* in_out, MPI_Count* count, MPI_Datatype* type) {
  CHECK(*count >= 0 && *count <= 2 && *type == MPI_INT);
  for (MPI_Count i = 0; i < *count; ++i) ((int*)in_out)[i] *= ((int*)in)[i];
}

static void collectives(void) {
  const MPI_Count counts[] = {1, 2, 3}, ones[] = {1, 1, 1};
  const MPI_Aint places[] = {5, 3, 0}, in_order[] = {0, 1, 2};
  int own[] = {rank + 1, rank + 1, rank + 1}, all[6] = {0};
  const void* unreadable = (const void*)8;
  MPI_Request request;
  MPI_Igatherv_c(own, rank + 1, MPI_INT, all, rank == 1 ? counts : unreadable,
                 rank == 1 ? places : unreadable, MPI_INT, 1, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(rank != 1 || memcmp(all, (int[]){3, 3, 3, 2, 2, 1}, sizeof all) == 0);

  MPI_Alltoallv_c(MPI_IN_PLACE, unreadable, unreadable, MPI_INT, own, ones, in_order, MPI_INT,
                  MPI_COMM_WORLD);
  CHECK(own[0] == 1 && own[1] == 2 && own[2] == 3);

  MPI_Comm ring;
  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){3}, (int[]){1}, 0, &ring);
  MPI_Neighbor_allgatherv_c(&rank, 1, MPI_INT, all, ones, places, MPI_INT, ring);
  CHECK(all[5] == (rank + 2) % 3 && all[3] == (rank + 1) % 3);
  MPI_Comm_free(&ring);

  MPI_Op product;
  MPI_Op_create_c(multiply, 1, &product);
  MPI_Allreduce_c((int[]){rank + 2, 2}, all, 2, MPI_INT, product, MPI_COMM_WORLD);
  CHECK(all[0] == 24 && all[1] == 8);
  MPI_Op_free(&product);
}

static void datatypes(void) {
  MPI_Datatype type, huge;
  MPI_Count size = -1, position = 4, integers, addresses, large, types;
  int combiner, packed[4] = {0};
  MPI_Type_indexed_c(2, (MPI_Count[]){1, 2}, (MPI_Count[]){3, 0}, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Pack_c((int[]){5, 6, 7, 8}, 1, type, packed, sizeof packed, &position, MPI_COMM_WORLD);
  CHECK(position == 16 && memcmp(packed, (int[]){0, 8, 5, 6}, sizeof packed) == 0);
  MPI_Type_get_envelope_c(type, &integers, &addresses, &large, &types, &combiner);
  CHECK(combiner == MPI_COMBINER_INDEXED && integers + large == 5 && types == 1);
  MPI_Type_contiguous_c(1 << 30, type, &huge);
  MPI_Type_size_c(huge, &size);
  CHECK(size == (MPI_Count)12 << 30);
  MPI_Type_free(&huge);
  MPI_Type_free(&type);
}

static void info_strings(void) {
  MPI_Info info;
  char text[4];
  int length = sizeof text, found;
  MPI_Info_create(&info);
  MPI_Info_set(info, "key", "a value");
  MPI_Info_get_string(info, "key", &length, text, &found);
  CHECK(found && length == 8 && strcmp(text, "a v") == 0);
  MPI_Info_free(&info);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  // Cut to an int, this count would be 1.
  if (argc > 1) MPI_Bcast_c(&argc, ((MPI_Count)1 << 32) + 1, MPI_INT, 0, MPI_COMM_WORLD);
  collectives();
  datatypes();
  info_strings();
  return MPI_Finalize();
}
