// Correct MPI that a careless check would object to, on 4 ranks. It relies on no buffering.
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE

static int rank;
static int peer;
static int in[40000];
static int out[40000];
static MPI_Request requests[8];

static void exchange(int count, MPI_Datatype sent, int room, MPI_Datatype received) {
  MPI_Sendrecv(out, count, sent, peer, 0, in, room, received, peer, 0, WORLD, IGNORE);
}

static void signatures(void) {
  MPI_Datatype mixed;
  MPI_Datatype many;
  MPI_Type_create_struct(2, (int[]){2, 1}, (MPI_Aint[]){0, 8},
                         (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &mixed);
  MPI_Type_contiguous(1000, mixed, &many);
  MPI_Type_commit(&mixed);
  MPI_Type_commit(&many);
  exchange(1, MPI_INT, 1, mixed);  // Ends inside an element.
  exchange(1500, mixed, 2, many);
  exchange(3, MPI_2INT, 7, MPI_INT);
  exchange(0, MPI_DOUBLE, 1, MPI_CHAR);
  exchange(2, mixed, 64, MPI_PACKED);
  exchange(32, MPI_PACKED, 2, mixed);
  exchange(40000, MPI_INT, 40000, MPI_INT);
  MPI_Sendrecv_replace(in, 2, mixed, peer, 0, peer, 0, WORLD, IGNORE);
  MPI_Bcast(in, rank == 0 ? 1000 : 1, rank == 0 ? mixed : many, 0, WORLD);
  MPI_Type_free(&mixed);
  MPI_Type_free(&many);
}

static void interleaved_columns(void) {
  MPI_Datatype column;
  MPI_Type_vector(100, 1, 4, MPI_INT, &column);
  MPI_Type_commit(&column);
  MPI_Irecv(in, 1, column, peer, 0, WORLD, &requests[0]);
  MPI_Irecv(in + 3, 1, column, peer, 0, WORLD, &requests[1]);
  MPI_Isend(in + 1, 1, column, peer, 0, WORLD, &requests[2]);
  MPI_Isend(in + 1, 1, column, peer, 0, WORLD, &requests[3]);
  MPI_Irecv(in, 400, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[4]);
  MPI_Type_free(&column);
  ++in[2];  // A hole of the sends.
  MPI_Waitall(5, requests, MPI_STATUSES_IGNORE);
}

static void lives_of_requests(void) {
  MPI_Send_init(out, 1, MPI_INT, peer, 1, WORLD, &requests[0]);
  MPI_Recv_init(in, 1, MPI_INT, peer, 1, WORLD, &requests[1]);
  for (int round = 0; round < 3; ++round) {
    ++out[0];
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);

  MPI_Message message;
  MPI_Isend(out, 1, MPI_INT, peer, 2, WORLD, requests);
  MPI_Mprobe(MPI_ANY_SOURCE, 2, WORLD, &message, IGNORE);
  MPI_Mrecv(in, 1, MPI_INT, &message, IGNORE);
  for (int done = 0; !done;) MPI_Request_get_status(requests[0], &done, IGNORE);
  ++out[0];
  MPI_Wait(requests, IGNORE);

  MPI_Isend(out, 1, MPI_INT, peer, 3, WORLD, &requests[0]);
  MPI_Irecv(in, 1, MPI_INT, MPI_ANY_SOURCE, 4, WORLD, &requests[1]);
  MPI_Cancel(&requests[0]);
  MPI_Cancel(&requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);

  static char buffer[1024];
  int size = sizeof buffer;
  void* detached;
  MPI_Buffer_attach(buffer, size);
  MPI_Bsend(in, 4, MPI_INT, peer, 5, WORLD);
  MPI_Recv(in, 4, MPI_INT, peer, 5, WORLD, IGNORE);
  MPI_Buffer_detach(&detached, &size);
}

static void collectives(void) {
  const int counts[] = {0, 1, 2, 3};
  const int places[] = {0, 5, 3, 0};
  const int is_root = rank == 2;
  MPI_Gatherv(is_root ? MPI_IN_PLACE : out, rank, MPI_INT, is_root ? in : NULL,
              is_root ? counts : NULL, is_root ? places : NULL,
              is_root ? MPI_INT : MPI_DATATYPE_NULL, 2, WORLD);
  MPI_Scatter(out, is_root ? 2 : -1, MPI_INT, in, 1, MPI_2INT, 2, WORLD);
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, counts, places, MPI_INT, WORLD);
  MPI_Reduce(is_root ? MPI_IN_PLACE : in, in, 4, MPI_INT, MPI_SUM, 2, WORLD);
  MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_MAX, WORLD);
  MPI_Exscan(out, rank == 0 ? NULL : in, 1, MPI_INT, MPI_SUM, WORLD);

  MPI_Comm ring;
  MPI_Cart_create(WORLD, 1, (int[]){4}, (int[]){rank + 1}, 0, &ring);
  MPI_Neighbor_alltoall(out, 2, MPI_INT, in, 1, MPI_2INT, ring);
  // The order matters only within a communicator.
  if (rank % 2 == 0) MPI_Ibarrier(ring, &requests[0]);
  MPI_Iallreduce(out, in, 2, MPI_INT, MPI_SUM, WORLD, &requests[1]);
  if (rank % 2 == 1) MPI_Ibarrier(ring, &requests[0]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Comm_free(&ring);
}

static void unequal_groups(void) {
  const int is_alone = rank == 0;
  MPI_Comm part;
  MPI_Comm inter;
  MPI_Comm_split(WORLD, is_alone, 0, &part);
  if (is_alone) MPI_Barrier(part);
  MPI_Intercomm_create(part, 0, WORLD, is_alone ? 1 : 0, 0, &inter);
  MPI_Allgather(out, is_alone ? 3 : 1, MPI_INT, in, is_alone ? 1 : 3, MPI_INT, inter);
  MPI_Reduce(out, in, 2, MPI_INT, MPI_SUM,
             is_alone    ? 1
             : rank == 2 ? MPI_ROOT
                         : MPI_PROC_NULL,
             inter);
  MPI_Reduce_scatter_block(out, in, is_alone ? 3 : 1, MPI_INT, MPI_SUM, inter);
  MPI_Comm_free(&inter);
  MPI_Comm_free(&part);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  peer = rank ^ 1;
  signatures();
  interleaved_columns();
  lives_of_requests();
  collectives();
  unequal_groups();
  if (rank == 0) printf("%.12f\n", MPI_Wtime());
  MPI_Finalize();
  return 0;
}
