/* Checks the results of collectives, and that they leave gaps alone.
 *   collectives                  every collective in every form, with sizes for every algorithm
 *   collectives NAME COUNT       one call, on COUNT 4-byte elements, and no other message */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { untouched = 0x55555555 };

typedef struct {
  const char* name;
  int rank, ranks, root, count;
  bool in_place;
  int stride; /* 2 if a gap precedes each element */
  MPI_Datatype type;
  MPI_Op op;
} Call;

/* An element is the map x -> a * x + b on 16 bits. Composing them does not commute. */
static unsigned compose(unsigned first, unsigned second) {
  unsigned factor = second >> 16;
  return (factor * (first >> 16)) << 16 | ((factor * first + second) & 0xffff);
}

static void compose_all(void* in, void* in_out, int* count, MPI_Datatype* type) {
  (void)type;
  const unsigned* left = in;
  unsigned* right = in_out;
  for (int i = 1; i < 2 * *count; i += 2) right[i] = compose(left[i], right[i]);
}

static unsigned value(int rank, int index) {
  return (rank * 2654435761u + index * 40503u + 7) | 0x10000;
}

/* Over the ranks before `end`. */
static unsigned reduced(const Call* call, int end, int index) {
  unsigned result = value(0, index);
  for (int rank = 1; rank < end; ++rank) {
    unsigned next = value(rank, index);
    result = call->op == MPI_SUM ? result + next : compose(result, next);
  }
  return result;
}

/* The three buffers of a call. `wanted` is what `received` must hold afterwards. */
typedef struct {
  unsigned *sent, *received, *wanted;
  int *counts, *starts, total;
} Buffers;

static unsigned* at(const Call* call, unsigned* buffer, int index) {
  return buffer + (index + 1) * call->stride - 1;
}

static void fill(const Call* call, unsigned* buffer, int start, int count, int rank, int first) {
  for (int i = 0; i < count; ++i) *at(call, buffer, start + i) = value(rank, first + i);
}

static bool is(const Call* call, const char* name) { return strcmp(call->name, name) == 0; }
static bool is_root(const Call* call) { return call->rank == call->root; }

static void broadcast(const Call* call, Buffers* b) {
  fill(call, b->wanted, 0, call->count, call->root, 0);
  if (is_root(call)) fill(call, b->received, 0, call->count, call->root, 0);
  MPI_Bcast(b->received, call->count, call->type, call->root, MPI_COMM_WORLD);
}

static void gather(const Call* call, Buffers* b) {
  bool receives = call->name[0] == 'a' || is_root(call);
  int count = b->counts[call->rank];
  const void* sent = call->in_place && receives ? MPI_IN_PLACE : b->sent;
  if (sent == MPI_IN_PLACE) fill(call, b->received, b->starts[call->rank], count, call->rank, 0);
  fill(call, b->sent, 0, count, call->rank, 0);
  for (int rank = 0; receives && rank < call->ranks; ++rank) {
    fill(call, b->wanted, b->starts[rank], b->counts[rank], rank, 0);
  }
  MPI_Datatype type = call->type;
  MPI_Datatype root_type = receives ? type : MPI_DATATYPE_NULL;
  if (is(call, "gather")) {
    MPI_Gather(sent, count, type, b->received, count, root_type, call->root, MPI_COMM_WORLD);
  } else if (is(call, "gatherv")) {
    MPI_Gatherv(sent, count, type, b->received, receives ? b->counts : NULL, b->starts, root_type,
                call->root, MPI_COMM_WORLD);
  } else if (is(call, "allgather")) {
    MPI_Allgather(sent, count, type, b->received, count, type, MPI_COMM_WORLD);
  } else {
    MPI_Allgatherv(sent, count, type, b->received, b->counts, b->starts, type, MPI_COMM_WORLD);
  }
}

static void scatter(const Call* call, Buffers* b) {
  int count = b->counts[call->rank];
  void* received = call->in_place && is_root(call) ? MPI_IN_PLACE : b->received;
  fill(call, b->sent, 0, b->total, call->rank, 0);
  if (received != MPI_IN_PLACE) fill(call, b->wanted, 0, count, call->root, b->starts[call->rank]);
  MPI_Datatype root_type = is_root(call) ? call->type : MPI_DATATYPE_NULL;
  if (is(call, "scatter")) {
    MPI_Scatter(b->sent, count, root_type, received, count, call->type, call->root, MPI_COMM_WORLD);
  } else {
    MPI_Scatterv(b->sent, b->counts, b->starts, root_type, received, count, call->type, call->root,
                 MPI_COMM_WORLD);
  }
}

static void alltoall(const Call* call, Buffers* b) {
  int ranks = call->ranks;
  int offsets[ranks];
  MPI_Datatype types[ranks];
  for (int peer = 0; peer < ranks; ++peer) {
    if (!is(call, "alltoall") && (peer + call->rank) % 3 == 1) b->counts[peer] /= 2;
    fill(call, call->in_place ? b->received : b->sent, b->starts[peer], b->counts[peer], call->rank,
         peer);
    fill(call, b->wanted, b->starts[peer], b->counts[peer], peer, call->rank);
    offsets[peer] = b->starts[peer] * call->stride * (int)sizeof(unsigned);
    types[peer] = call->type;
  }
  const void* sent = call->in_place ? MPI_IN_PLACE : b->sent;
  if (is(call, "alltoall")) {
    MPI_Alltoall(sent, call->count, call->type, b->received, call->count, call->type,
                 MPI_COMM_WORLD);
  } else if (is(call, "alltoallv")) {
    MPI_Alltoallv(sent, b->counts, b->starts, call->type, b->received, b->counts, b->starts,
                  call->type, MPI_COMM_WORLD);
  } else {
    MPI_Alltoallw(sent, b->counts, offsets, types, b->received, b->counts, offsets, types,
                  MPI_COMM_WORLD);
  }
}

static void reduce(const Call* call, Buffers* b) {
  bool receives = !is(call, "reduce") || is_root(call);
  const void* sent = call->in_place && receives ? MPI_IN_PLACE : b->sent;
  fill(call, sent == MPI_IN_PLACE ? b->received : b->sent, 0, call->count, call->rank, 0);
  int end = call->ranks;
  if (is(call, "reduce")) {
    MPI_Reduce(sent, b->received, call->count, call->type, call->op, call->root, MPI_COMM_WORLD);
  } else if (is(call, "allreduce")) {
    MPI_Allreduce(sent, b->received, call->count, call->type, call->op, MPI_COMM_WORLD);
  } else if (is(call, "scan")) {
    MPI_Scan(sent, b->received, call->count, call->type, call->op, MPI_COMM_WORLD);
    end = call->rank + 1;
  } else {
    MPI_Exscan(sent, b->received, call->count, call->type, call->op, MPI_COMM_WORLD);
    end = call->rank;
    receives = end > 0 || call->in_place;
  }
  for (int i = 0; receives && i < call->count; ++i) *at(call, b->wanted, i) = reduced(call, end, i);
}

static void reduce_scatter(const Call* call, Buffers* b) {
  int first = 0;
  int total = 0;
  for (int rank = 0; rank < call->ranks; ++rank) {
    if (rank == call->rank) first = total;
    total += b->counts[rank];
  }
  const void* sent = call->in_place ? MPI_IN_PLACE : b->sent;
  fill(call, call->in_place ? b->received : b->sent, 0, total, call->rank, 0);
  if (call->in_place) fill(call, b->wanted, 0, total, call->rank, 0);
  for (int i = 0; i < b->counts[call->rank]; ++i) {
    *at(call, b->wanted, i) = reduced(call, call->ranks, first + i);
  }
  if (is(call, "reduce_scatter")) {
    MPI_Reduce_scatter(sent, b->received, b->counts, call->type, call->op, MPI_COMM_WORLD);
  } else {
    MPI_Reduce_scatter_block(sent, b->received, call->count, call->type, call->op, MPI_COMM_WORLD);
  }
}

static const struct {
  const char* name;
  void (*run)(const Call*, Buffers*);
  bool is_irregular; /* Then parts lie in reverse order, and some are short or empty. */
} collectives[] = {
    {"bcast", broadcast, false},
    {"gather", gather, false},
    {"gatherv", gather, true},
    {"allgather", gather, false},
    {"allgatherv", gather, true},
    {"scatter", scatter, false},
    {"scatterv", scatter, true},
    {"alltoall", alltoall, false},
    {"alltoallv", alltoall, false},
    {"alltoallw", alltoall, false},
    {"reduce", reduce, false},
    {"allreduce", reduce, false},
    {"scan", reduce, false},
    {"exscan", reduce, false},
    {"reduce_scatter", reduce_scatter, true},
    {"reduce_scatter_block", reduce_scatter, false},
};
enum { collective_count = sizeof collectives / sizeof *collectives };

static void check(Call call, int which) {
  int counts[call.ranks];
  int starts[call.ranks];
  bool is_irregular = collectives[which].is_irregular;
  for (int rank = 0; rank < call.ranks; ++rank) {
    counts[rank] = is_irregular && rank % 3 == 1 ? call.count / 2 : call.count;
    starts[rank] = (is_irregular ? call.ranks - 1 - rank : rank) * call.count;
  }
  int total = call.ranks * call.count;
  size_t length = (size_t)total * call.stride + 1;
  unsigned* memory = malloc(3 * length * sizeof(unsigned));
  memset(memory, untouched & 0xff, 3 * length * sizeof(unsigned));
  Buffers buffers = {memory, memory + length, memory + 2 * length, counts, starts, total};
  call.name = collectives[which].name;
  collectives[which].run(&call, &buffers);
  if (memcmp(buffers.received, buffers.wanted, length * sizeof(unsigned)) != 0) {
    printf("%s is wrong at rank %d: count %d, root %d, stride %d, in place %d\n", call.name,
           call.rank, call.count, call.root, call.stride, call.in_place);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  free(memory);
}

static void check_every_form(Call plain) {
  Call gappy = plain;
  gappy.stride = 2;
  MPI_Datatype second;
  MPI_Type_create_indexed_block(1, 1, (int[]){1}, MPI_UNSIGNED, &second);
  MPI_Type_create_resized(second, 0, 2 * sizeof(unsigned), &gappy.type);
  MPI_Type_free(&second);
  MPI_Type_commit(&gappy.type);
  MPI_Op_create(compose_all, false, &gappy.op);

  const int counts[] = {0, 1, 67, 3073, 16411};
  for (int which = 0; which < collective_count; ++which) {
    for (int size = 0; size < 5; ++size) {
      for (int form = 0; form < 4; ++form) {
        Call call = form % 2 == 0 ? plain : gappy;
        call.in_place = form / 2;
        call.count = counts[size];
        call.root = (size + form) % 3 * (call.ranks - 1) / 2;
        check(call, which);
      }
    }
  }
  MPI_Op_free(&gappy.op);
  MPI_Type_free(&gappy.type);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Call call = {.stride = 1, .type = MPI_UNSIGNED, .op = MPI_SUM};
  MPI_Comm_rank(MPI_COMM_WORLD, &call.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &call.ranks);
  if (argc == 1) {
    check_every_form(call);
  } else {
    call.name = argv[1];
    call.count = atoi(argv[2]);
    call.root = call.ranks / 2;
    if (is(&call, "barrier")) MPI_Barrier(MPI_COMM_WORLD);
    for (int which = 0; which < collective_count; ++which) {
      if (is(&call, collectives[which].name)) check(call, which);
    }
  }
  MPI_Finalize();
  return 0;
}
