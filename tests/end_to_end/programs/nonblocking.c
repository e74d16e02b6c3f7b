/* Non-blocking collectives in time. The first argument names a pattern, and the rest are its own.
 */
#define _GNU_SOURCE
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_RANKS = 8, LARGE = 4000000 };

static int rank, size, waits_later;
static char *in, *out;
static MPI_Request request;

#define TIME(blocking, nonblocking, ...)                   \
  do {                                                     \
    if (waits_later) {                                     \
      nonblocking(__VA_ARGS__, &request);                  \
      MPI_Wait(&request, MPI_STATUS_IGNORE);               \
    } else {                                               \
      blocking(__VA_ARGS__);                               \
    }                                                      \
    printf("%s %d %.12f\n", #blocking, rank, MPI_Wtime()); \
  } while (0)

static void time_common(MPI_Comm comm, int root, int n) {
  int counts[MOST_RANKS], places[MOST_RANKS];
  MPI_Datatype types[MOST_RANKS];
  for (int i = 0; i < MOST_RANKS; i++) {
    counts[i] = n;
    places[i] = i * n;
    types[i] = MPI_BYTE;
  }
  const MPI_Datatype byte = MPI_BYTE;
  MPI_Comm copy;
  TIME(MPI_Barrier, MPI_Ibarrier, comm);
  TIME(MPI_Bcast, MPI_Ibcast, in, n, byte, root, comm);
  TIME(MPI_Gather, MPI_Igather, in, n, byte, out, n, byte, root, comm);
  TIME(MPI_Gatherv, MPI_Igatherv, in, n, byte, out, counts, places, byte, root, comm);
  TIME(MPI_Scatter, MPI_Iscatter, in, n, byte, out, n, byte, root, comm);
  TIME(MPI_Scatterv, MPI_Iscatterv, in, counts, places, byte, out, n, byte, root, comm);
  TIME(MPI_Allgather, MPI_Iallgather, in, n, byte, out, n, byte, comm);
  TIME(MPI_Allgatherv, MPI_Iallgatherv, in, n, byte, out, counts, places, byte, comm);
  TIME(MPI_Alltoall, MPI_Ialltoall, in, n, byte, out, n, byte, comm);
  TIME(MPI_Alltoallv, MPI_Ialltoallv, in, counts, places, byte, out, counts, places, byte, comm);
  TIME(MPI_Alltoallw, MPI_Ialltoallw, in, counts, places, types, out, counts, places, types, comm);
  TIME(MPI_Reduce, MPI_Ireduce, in, out, n, byte, MPI_BOR, root, comm);
  TIME(MPI_Allreduce, MPI_Iallreduce, in, out, n, byte, MPI_BOR, comm);
  TIME(MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, counts, byte, MPI_BOR, comm);
  TIME(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, in, out, n, byte, MPI_BOR, comm);
  TIME(MPI_Comm_dup, MPI_Comm_idup, comm, &copy);
  MPI_Comm_free(&copy);
}

/* Prints when each rank leaves each collective. Needs an even number of ranks. */
static void time_all(int n) {
  MPI_Comm ring, half, inter;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, (int[]){1}, 0, &ring);
  time_common(ring, 1, n);
  TIME(MPI_Scan, MPI_Iscan, in, out, n, MPI_BYTE, MPI_BOR, ring);
  TIME(MPI_Exscan, MPI_Iexscan, in, out, n, MPI_BYTE, MPI_BOR, ring);
  TIME(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, n, MPI_BYTE, out, n, MPI_BYTE, ring);
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &inter);
  time_common(inter, rank % 2 ? 0 : rank == 0 ? MPI_ROOT : MPI_PROC_NULL, n);
}

/* Stays outside MPI for so long, but for a number of tests at even intervals, and then waits. */
static void work_then_wait(double start, int microseconds, int tests) {
  for (int piece = 0, done; piece <= tests; piece++) {
    usleep(microseconds / (tests + 1));
    if (piece == tests) break;
    if (getenv("SEND_INSTEAD")) {
      MPI_Send(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    } else {
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    }
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  printf("%d %.12f\n", rank, MPI_Wtime() - start);
}

static void overlap(const char* call, int microseconds, int tests) {
  MPI_File file = MPI_FILE_NULL;
  if (strcmp(call, "write") == 0) {
    const int mode = MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_DELETE_ON_CLOSE;
    MPI_File_open(MPI_COMM_WORLD, "data", mode, MPI_INFO_NULL, &file);
  }
  const double start = MPI_Wtime();
  if (file != MPI_FILE_NULL) {
    MPI_File_iwrite_at_all(file, (MPI_Offset)rank * LARGE, in, LARGE, MPI_BYTE, &request);
  } else if (strcmp(call, "barrier") == 0) {
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
  } else {
    MPI_Ibcast(in, LARGE, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    if (rank > 0) microseconds = 0;
  }
  work_then_wait(start, microseconds, tests);
  if (file != MPI_FILE_NULL) MPI_File_close(&file);
}

static void neighbors(int n) {
  MPI_Comm grid;
  MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){2, size / 2}, (int[]){0, 1}, 0, &grid);
  for (int i = 0; i < n; i++) MPI_Neighbor_allgather(in, 8, MPI_BYTE, out, 8, MPI_BYTE, grid);
}

static void count_nodes(void) {
  MPI_Comm node;
  int place, nodes;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &place);
  const int leads = place == 0;
  MPI_Iallreduce(&leads, &nodes, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (rank == size - 1) printf("%d %d\n", nodes, place);
}

static void print_start_facts(void) {
  int keys, is_set;
  MPI_Info_get_nkeys(MPI_INFO_ENV, &keys);
  for (int i = 0; i < keys && rank == size - 1; i++) {
    char key[MPI_MAX_INFO_KEY + 1], value[MPI_MAX_INFO_VAL + 1];
    MPI_Info_get_nthkey(MPI_INFO_ENV, i, key);
    MPI_Info_get(MPI_INFO_ENV, key, MPI_MAX_INFO_VAL, value, &is_set);
    printf("%s=%s\n", key, value);
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size <= MOST_RANKS) {
    in = calloc(LARGE, 1);
    out = calloc(LARGE, 1);
  }
  const char* pattern = argv[1];
  waits_later = strcmp(pattern, "nonblocking") == 0;
  if (waits_later || strcmp(pattern, "blocking") == 0) time_all(atoi(argv[2]));
  if (strcmp(pattern, "overlap") == 0) overlap(argv[2], atoi(argv[3]), atoi(argv[4]));
  if (strcmp(pattern, "neighbors") == 0) neighbors(atoi(argv[2]));
  if (strcmp(pattern, "nodes") == 0) count_nodes();
  if (strcmp(pattern, "facts") == 0) print_start_facts();
  if (strcmp(pattern, "stuck") == 0 && rank == 0) {
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
