#include "topology/neighborhoods.h"

typedef enum { ALLGATHER, ALLGATHERV, ALLTOALL, ALLTOALLV, ALLTOALLW } NeighborCall;

typedef struct {
  Buffer* buffer;
  int counts[MOST_NEIGHBORS];
  int displacements[MOST_NEIGHBORS];
  MPI_Aint offsets[MOST_NEIGHBORS];
  MPI_Datatype types[MOST_NEIGHBORS];
} NeighborBlocks;

static NeighborCall neighbor_call(void) { return here.variant % (ALLTOALLW + 1); }
static bool is_gathering(void) { return neighbor_call() <= ALLGATHERV; }
static bool has_lists(void) { return neighbor_call() != ALLGATHER && neighbor_call() != ALLTOALL; }

// The case's count, half of it, or none.
static int count_in_block(int sender, int block) {
  const int counts[] = {here.count, (here.count + 1) / 2, here.count, 0};
  if (!has_lists() || sender == MPI_PROC_NULL) return here.count;
  return counts[(sender + (is_gathering() ? 0 : block)) % LENGTH(counts)];
}

// With lists, the blocks lie in reverse, with gaps between them.
static NeighborBlocks place_blocks(int degree) {
  NeighborBlocks blocks = {.buffer = blank(degree * (here.count + 1))};
  for (int i = 0; i < degree; ++i) {
    blocks.displacements[i] = has_lists() ? (degree - 1 - i) * (here.count + 1) : i * here.count;
    blocks.offsets[i] = (MPI_Aint)blocks.displacements[i] * here.layout->extent;
    blocks.types[i] = here.type;
  }
  return blocks;
}

static void call_on_neighbors(MPI_Comm comm, const NeighborBlocks* sent,
                              const NeighborBlocks* got) {
  void* from = is_gathering() ? outgoing(contribution())->data : sent->buffer->data;
  void* into = got->buffer->data;
  const int count = count_in_block(here.rank, 0);
  MPI_Datatype type = here.type;
  switch (neighbor_call()) {
    case ALLGATHER:
      EITHER(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, from, count, type, into, count, type,
             comm);
      break;
    case ALLGATHERV:
      EITHER(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, from, count, type, into,
             got->counts, got->displacements, type, comm);
      break;
    case ALLTOALL:
      EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, from, count, type, into, count, type,
             comm);
      break;
    case ALLTOALLV:
      EITHER(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, from, sent->counts,
             sent->displacements, type, into, got->counts, got->displacements, type, comm);
      break;
    case ALLTOALLW:
      EITHER(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, from, sent->counts, sent->offsets,
             sent->types, into, got->counts, got->offsets, got->types, comm);
  }
}

void exchange_in(Neighborhood neighborhood) {
  NeighborBlocks sent = place_blocks(neighborhood.out_degree);
  for (int i = 0; i < neighborhood.out_degree; ++i) {
    sent.counts[i] = count_in_block(here.rank, i);
    fill(sent.buffer, sent.displacements[i], sent.counts[i], nth(i, contribution()));
  }
  NeighborBlocks got = place_blocks(neighborhood.in_degree);
  for (int i = 0; i < neighborhood.in_degree; ++i) {
    const int source = neighborhood.sources[i];
    const int origin = is_gathering() ? 0 : neighborhood.origins[i];
    got.counts[i] = count_in_block(source, origin);
    if (source == MPI_PROC_NULL) continue;
    predict(got.buffer, got.displacements[i], got.counts[i], nth(origin, contribution_of(source)));
  }
  call_on_neighbors(neighborhood.comm, &sent, &got);
  EXPECT_AS_PREDICTED(got.buffer);
  MPI_Comm_free(&neighborhood.comm);
}
