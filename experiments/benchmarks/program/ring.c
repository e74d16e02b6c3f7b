// The rings of HPC Challenge's latency and bandwidth test, by Rolf Rabenseifner and others.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

typedef struct {
  int left;
  int right;
} Neighbours;

typedef struct {
  Neighbours neighbours;
  int bytes;
  char* outgoing;
  char* from_left;
  char* from_right;
} Ring;

typedef struct {
  int random_orders;
  int rounds;
  int trials;  ///< Where time is noisy, the best of these counts.
} Effort;

// What HPC Challenge spends on its latency and on its bandwidth.
static const Effort effort_when_small = {.random_orders = 30, .rounds = 5, .trials = 8};
static const Effort effort_when_large = {.random_orders = 10, .rounds = 2, .trials = 3};
static const int largest_small_message = 1024;

static void blocking_round(const Ring* ring) {
  const Neighbours to = ring->neighbours;
  MPI_Sendrecv(ring->outgoing, ring->bytes, MPI_BYTE, to.right, tag_rightward, ring->from_left,
               ring->bytes, MPI_BYTE, to.left, tag_rightward, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(ring->outgoing, ring->bytes, MPI_BYTE, to.left, tag_leftward, ring->from_right,
               ring->bytes, MPI_BYTE, to.right, tag_leftward, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void nonblocking_round(const Ring* ring) {
  const Neighbours to = ring->neighbours;
  const int bytes = ring->bytes;
  MPI_Request requests[4];
  MPI_Status statuses[4];
  MPI_Irecv(ring->from_left, bytes, MPI_BYTE, to.left, tag_rightward, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(ring->from_right, bytes, MPI_BYTE, to.right, tag_leftward, MPI_COMM_WORLD,
            &requests[1]);
  MPI_Isend(ring->outgoing, bytes, MPI_BYTE, to.right, tag_rightward, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(ring->outgoing, bytes, MPI_BYTE, to.left, tag_leftward, MPI_COMM_WORLD, &requests[3]);
  MPI_Waitall(4, requests, statuses);
}

/// Half a round, since a round has two messages from each rank.
static double time_rounds(Bench* bench, const Ring* ring, void (*exchange)(const Ring*),
                          int rounds) {
  start_together(bench);
  exchange(ring);
  const double start = MPI_Wtime();
  for (int done = 0; done < rounds; ++done) exchange(ring);
  return stop_timing(bench, start) / (2 * rounds);
}

/// Each rank keeps its better variant, and the slowest rank counts.
static double time_ring(Bench* bench, const Ring* ring, Effort effort) {
  double best = INFINITY;
  for (int trial = 0; trial < (bench->exact ? 1 : effort.trials); ++trial) {
    const double blocking = time_rounds(bench, ring, blocking_round, effort.rounds);
    const double nonblocking = time_rounds(bench, ring, nonblocking_round, effort.rounds);
    best = fmin(best, slowest(fmin(blocking, nonblocking)));
  }
  return best;
}

/// Ranks 0, 1, 2, ... each draw a place and, if it is taken, take the next free one. This is no
/// uniform shuffle: it keeps more neighbours on one node, and the published figures depend on that.
static void draw_order(int ranks, unsigned short generator[3], int* rank_at) {
  const int nobody = -1;
  for (int place = 0; place < ranks; ++place) rank_at[place] = nobody;
  for (int rank = 0; rank < ranks; ++rank) {
    int place = (int)(erand48(generator) * ranks);
    while (rank_at[place] != nobody) place = (place + 1) % ranks;
    rank_at[place] = rank;
  }
}

static Neighbours draw_neighbours(const Bench* bench, unsigned short generator[3]) {
  const int ranks = bench->ranks;
  Neighbours* of_rank = NULL;
  if (bench->rank == 0) {
    int* rank_at = allocate(bench, ranks * sizeof(int));
    of_rank = allocate(bench, ranks * sizeof(Neighbours));
    draw_order(ranks, generator, rank_at);
    for (int place = 0; place < ranks; ++place) {
      of_rank[rank_at[place]] =
          (Neighbours){rank_at[(place + ranks - 1) % ranks], rank_at[(place + 1) % ranks]};
    }
    free(rank_at);
  }
  Neighbours mine;
  MPI_Scatter(of_rank, 2, MPI_INT, &mine, 2, MPI_INT, 0, MPI_COMM_WORLD);
  free(of_rank);
  return mine;
}

RingSeconds time_rings(Bench* bench, int bytes) {
  const Effort effort = bytes <= largest_small_message ? effort_when_small : effort_when_large;
  Ring ring = {.neighbours = {(bench->rank + bench->ranks - 1) % bench->ranks,
                              (bench->rank + 1) % bench->ranks},
               .bytes = bytes,
               .outgoing = allocate(bench, bytes),
               .from_left = allocate(bench, bytes),
               .from_right = allocate(bench, bytes)};
  const double natural = time_ring(bench, &ring, effort);

  unsigned short generator[3] = {0x330e, bench->seed & 0xffff, bench->seed >> 16};  // As srand48.
  double sum_of_logarithms = 0;
  for (int order = 0; order < effort.random_orders; ++order) {
    ring.neighbours = draw_neighbours(bench, generator);
    sum_of_logarithms += log(time_ring(bench, &ring, effort));
  }
  free(ring.outgoing);
  free(ring.from_left);
  free(ring.from_right);
  return (RingSeconds){natural, exp(sum_of_logarithms / effort.random_orders)};
}

void bench_ring(Bench* bench, int bytes) {
  const RingSeconds seconds = time_rings(bench, bytes);
  if (bench->rank != 0) return;
  printf("bytes=%d seconds=%.9g bytes_per_second=%.9g ", bytes, seconds.natural,
         bytes / seconds.natural);
  printf("random_seconds=%.9g random_bytes_per_second=%.9g\n", seconds.random,
         bytes / seconds.random);
}
