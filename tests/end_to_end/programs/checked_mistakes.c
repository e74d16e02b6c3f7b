// One mistake for each mode, on 4 ranks. A comment names the modes whose finding must show its
// line.
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE

static const char* mode;
static int rank;
static int in[64];
static int out[64];
static MPI_Request requests[2];

static int is(const char* name) { return strcmp(mode, name) == 0; }

static MPI_Comm between_halves(void) {
  MPI_Comm half;
  MPI_Comm inter;
  MPI_Comm_split(WORLD, rank / 2, 0, &half);
  MPI_Intercomm_create(half, 0, WORLD, rank < 2 ? 2 : 0, 0, &inter);
  return inter;
}

static void differing_calls(void) {
  MPI_Comm comm;
  MPI_Win win;
  if (is("order")) {
    if (rank == 2) MPI_Barrier(WORLD);     // order
    MPI_Bcast(out, 1, MPI_INT, 0, WORLD);  // order
    if (rank != 2) MPI_Barrier(WORLD);
  } else if (is("nonblocking")) {
    if (rank == 1) MPI_Ibarrier(WORLD, requests);  // nonblocking
    if (rank != 1) MPI_Barrier(WORLD);             // nonblocking
  } else if (is("root_alone")) {
    if (rank == 0) MPI_Bcast(out, 1, MPI_INT, 0, WORLD);  // root_alone
  } else if (is("constructor")) {
    if (rank != 3) MPI_Comm_dup(WORLD, &comm);                            // constructor
    if (rank == 3) MPI_Win_create(in, 4, 1, MPI_INFO_NULL, WORLD, &win);  // constructor
  } else if (is("fence")) {
    MPI_Win_create(in, 4, 1, MPI_INFO_NULL, WORLD, &win);
    if (rank == 0) MPI_Win_fence(0, win);  // fence
    MPI_Win_free(&win);                    // fence
  }
}

static void differing_arguments(void) {
  const int counts[] = {1, 2, 2, 1};
  const int places[] = {0, 2, 4, 6};
  const int dims[] = {rank == 3 ? 4 : 2, rank == 3 ? 1 : 2};
  const int periodic[] = {1, 1};
  const void* own = rank == 0 ? MPI_IN_PLACE : out;
  const MPI_Op op = rank == 2 ? MPI_MAX : MPI_SUM;
  const MPI_Datatype type = rank == 1 ? MPI_FLOAT : MPI_INT;
  const int root = rank < 2 ? MPI_ROOT : 0;
  MPI_Comm comm;
  if (is("root")) MPI_Bcast(out, 1, MPI_INT, rank, WORLD);                   // root
  if (is("inter_root")) MPI_Bcast(out, 1, MPI_INT, root, between_halves());  // inter_root
  if (is("op")) MPI_Iallreduce(out, in, 1, MPI_INT, op, WORLD, requests);    // op
  if (is("size")) MPI_Bcast(out, rank == 0 ? 2 : 4, MPI_INT, 0, WORLD);      // size
  if (is("total")) MPI_Gather(out, 2, MPI_INT, in, 8, MPI_INT, 0, WORLD);    // total
  if (is("types")) MPI_Allreduce(out, in, 3, type, MPI_SUM, WORLD);          // types
  if (is("dims")) MPI_Cart_create(WORLD, 2, dims, periodic, 0, &comm);       // dims
  if (is("in_place")) MPI_Allreduce(own, in, 1, MPI_INT, MPI_SUM, WORLD);    // in_place
  if (is("leaf")) MPI_Reduce(own, in, 1, MPI_INT, MPI_SUM, 1, WORLD);        // leaf
  if (is("gatherv")) {
    const int count = rank == 1 ? 2 : 1;
    MPI_Gatherv(out, count, MPI_INT, in, counts, places, MPI_INT, 3, WORLD);  // gatherv
  } else if (is("pair")) {
    const int ones[] = {1, 1, 1, 1};
    const int expected[] = {1, rank == 2 ? 2 : 1, 1, 1};
    MPI_Alltoallv(out, ones, places, MPI_INT, in, expected, places, MPI_INT, WORLD);  // pair
  } else if (is("edge")) {
    MPI_Cart_create(WORLD, 1, (int[]){4}, periodic, 0, &comm);
    MPI_Neighbor_allgather(out, 1, MPI_INT, in, rank == 2 ? 2 : 1, MPI_INT, comm);  // edge
  }
}

static MPI_Datatype pair_of(MPI_Datatype first, MPI_Datatype second) {
  MPI_Datatype pair;
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 4}, (MPI_Datatype[]){first, second},
                         &pair);
  MPI_Type_commit(&pair);
  return pair;
}

static void pass(int count, MPI_Datatype sent, int room, MPI_Datatype type) {
  if (rank == 0) MPI_Send(out, count, sent, 1, 7, WORLD);        // float bytes alike struct long
  if (rank == 1) MPI_Recv(in, room, type, 0, 7, WORLD, IGNORE);  // float bytes alike struct long
}

static void messages(void) {
  if (is("float")) pass(4, MPI_INT, 8, MPI_FLOAT);
  if (is("bytes")) pass(4, MPI_INT, 16, MPI_BYTE);
  if (is("alike")) pass(4, MPI_INT, 4, MPI_INT32_T);
  if (is("struct")) pass(2, pair_of(MPI_INT, MPI_FLOAT), 3, pair_of(MPI_FLOAT, MPI_INT));
  if (is("long")) pass(8, MPI_INT, 4, MPI_INT);
  if (is("unreceived") && rank > 0) MPI_Send(out, 2, MPI_INT, 0, 5, WORLD);  // unreceived
  if (is("arrived")) {
    if (rank > 0) MPI_Send(out, 2, MPI_INT, 0, 5, WORLD);  // arrived
  } else if (is("unwaited")) {
    MPI_Irecv(in, 1, MPI_INT, 0, 0, WORLD, requests);  // unwaited
  } else if (is("head_on")) {
    MPI_Send(out, 1, MPI_INT, rank ^ 1, 0, WORLD);  // head_on
    MPI_Recv(in, 1, MPI_INT, rank ^ 1, 0, WORLD, IGNORE);
  }
}

static void changed_buffers(void) {
  const int peer = rank ^ 1;
  if (is("changed")) MPI_Isend(out, 8, MPI_INT, peer, 0, WORLD, requests);           // changed
  if (is("reduced")) MPI_Iallreduce(out, in, 8, MPI_INT, MPI_SUM, WORLD, requests);  // reduced
  if (is("restarted")) {
    MPI_Send_init(out, 8, MPI_INT, peer, 0, WORLD, requests);  // restarted
    MPI_Start(requests);
  }
  if (is("changed") || is("restarted")) MPI_Recv(in, 8, MPI_INT, peer, 0, WORLD, IGNORE);
  if (!is("changed") && !is("restarted") && !is("reduced")) return;
  out[7] = 1;
  MPI_Wait(requests, IGNORE);  // changed restarted reduced
}

static void overlaps(void) {
  const int peer = rank ^ 1;
  if (is("columns")) {
    MPI_Datatype column;
    MPI_Type_vector(4, 1, 4, MPI_INT, &column);
    MPI_Type_commit(&column);
    MPI_Irecv(in + 1, 1, column, peer, 0, WORLD, &requests[0]);   // columns
    MPI_Irecv(in + 13, 1, column, peer, 0, WORLD, &requests[1]);  // columns
    MPI_Send(out, 4, MPI_INT, peer, 0, WORLD);
    MPI_Send(out, 4, MPI_INT, peer, 0, WORLD);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  } else if (is("ring")) {
    MPI_Isend(in, 4, MPI_INT, peer, 0, WORLD, requests);  // ring
    MPI_Recv(in, 4, MPI_INT, peer, 0, WORLD, IGNORE);     // ring
    MPI_Wait(requests, IGNORE);
  } else if (is("both")) {
    MPI_Sendrecv(in, 4, MPI_INT, peer, 0, in + 3, 4, MPI_INT, peer, 0, WORLD, IGNORE);  // both
  } else if (is("shifted")) {
    MPI_Allreduce(in, in + 1, 2, MPI_INT, MPI_SUM, WORLD);  // shifted
  } else if (is("displs")) {
    const int twos[] = {2, 2, 2, 2};
    MPI_Gatherv(out, 2, MPI_INT, in, twos, (int[]){0, 1, 2, 3}, MPI_INT, 0, WORLD);  // displs
  }
}

static void never_called(void* from, void* into, int* count, MPI_Datatype* type) {}

static void objects(void) {
  MPI_Win win;
  if (is("epoch")) {
    MPI_Win_create(in, sizeof in, 1, MPI_INFO_NULL, WORLD, &win);
    MPI_Put(out, 1, MPI_INT, 0, 0, 1, MPI_INT, win);  // epoch
  }
  if (!is("leaks")) return;
  MPI_Comm comm;
  MPI_Group group;
  MPI_Datatype type;
  MPI_Op op;
  MPI_Info info;
  MPI_File file;
  const int amode = MPI_MODE_CREATE | MPI_MODE_WRONLY;
  MPI_Comm_dup(WORLD, &comm);                                          // leaks
  MPI_Comm_group(WORLD, &group);                                       // leaks
  for (int i = 0; i < 3; ++i) MPI_Type_contiguous(2, MPI_INT, &type);  // leaks
  MPI_Op_create(never_called, 1, &op);                                 // leaks
  MPI_Info_create(&info);                                              // leaks
  MPI_Win_create(in, sizeof in, 1, info, WORLD, &win);                 // leaks
  MPI_File_open(WORLD, "leaked", amode, info, &file);                  // leaks
  MPI_Recv_init(in, 1, MPI_INT, 0, 0, WORLD, requests);                // leaks
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  mode = argv[1];
  differing_calls();
  differing_arguments();
  messages();
  changed_buffers();
  overlaps();
  objects();
  // Without --check, a message is missed if it is still under way at the end.
  if (is("arrived") || is("root")) usleep(1000);
  MPI_Finalize();  // root_alone
  return 0;
}
