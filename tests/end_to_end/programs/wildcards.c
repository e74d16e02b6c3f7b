// Rank 0 takes messages with wildcards, prints whose they were, and aborts if MPI breaks a rule.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define ANY MPI_ANY_SOURCE

enum { messages_each = 12, tags = 2, most_ranks = 8 };

static int rank;
static int size;

static void require(int condition) {
  if (!condition) MPI_Abort(WORLD, 9);
}

// In each way, rank 1 is first by far, and rank 2 a millisecond late.
static void races(void) {
  for (int way = 0; way < 4; ++way) {
    int first[2] = {0};
    MPI_Request requests[2];
    MPI_Status status;
    int index = 0;
    if (rank == 2) usleep(1000);
    if (rank > 0) {
      MPI_Send(&rank, 1, MPI_INT, 0, way, WORLD);
    } else {
      if (way == 1) MPI_Probe(1, way, WORLD, &status);
      if (way == 2) MPI_Probe(ANY, way, WORLD, &status);
      for (int i = 0; i < 2; ++i) {
        MPI_Irecv(&first[i], 1, MPI_INT, way == 3 ? i + 1 : ANY, way, WORLD, &requests[i]);
      }
      if (way == 3) MPI_Waitany(2, requests, &index, &status);
      MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
      require(way != 2 || status.MPI_SOURCE == first[0]);
      printf("%d", first[index]);
    }
    MPI_Barrier(WORLD);
  }
}

static unsigned draw(unsigned limit) {
  static unsigned long long state;
  state = state * 6364136223846793005ULL + 2 * rank + 1;
  return (state >> 33) % limit;
}

// A message holds its number among those of its sender, whose parity is its tag.
static void send_numbers(void) {
  static int data[20000];
  for (int number = 0; number < messages_each; ++number) {
    data[0] = number;
    if (draw(3) == 0) usleep(draw(2000));
    MPI_Send(data, draw(4) == 0 ? 20000 : 1, MPI_INT, 0, number % tags, WORLD);
  }
}

static void receive_numbers(void) {
  static int data[2][20000];
  int next[most_ranks] = {0};
  for (int left = (size - 1) * messages_each; left > 0; left -= 2) {
    MPI_Status probed;
    MPI_Status again;
    MPI_Status got[2];
    MPI_Request requests[2];
    const unsigned way = draw(3);
    if (way == 0) MPI_Probe(ANY, MPI_ANY_TAG, WORLD, &probed);
    for (int found = way != 1; !found;) MPI_Iprobe(ANY, MPI_ANY_TAG, WORLD, &found, &probed);
    if (way < 2) MPI_Probe(ANY, MPI_ANY_TAG, WORLD, &again);
    MPI_Irecv(data[0], 20000, MPI_INT, ANY, way == 0 ? probed.MPI_TAG : MPI_ANY_TAG, WORLD,
              &requests[0]);
    MPI_Irecv(data[1], 20000, MPI_INT, ANY, MPI_ANY_TAG, WORLD, &requests[1]);
    MPI_Waitall(2, requests, got);
    if (way < 2) {
      require(again.MPI_SOURCE == probed.MPI_SOURCE && again.MPI_TAG == probed.MPI_TAG);
      require(got[0].MPI_SOURCE == probed.MPI_SOURCE && got[0].MPI_TAG == probed.MPI_TAG);
    }
    for (int i = 0; i < 2; ++i) {
      require(data[i][0] == next[got[i].MPI_SOURCE]++);
      printf("%d", got[i].MPI_SOURCE);
    }
  }
  printf(" %.12f", MPI_Wtime());
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (strcmp(argv[1], "races") == 0) {
    races();
  } else {
    for (int skipped = atoi(argv[1]); skipped > 0; --skipped) draw(2);
    if (rank == 0) receive_numbers();
    if (rank > 0) send_numbers();
  }
  if (rank == 0) printf("\n");
  MPI_Finalize();
  return 0;
}
