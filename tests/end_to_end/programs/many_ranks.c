/* What must hold in a job of very many ranks. The first argument names the check. */
#include <fenv.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank, size;

static void require(int condition, const char* what) {
  if (condition) return;
  printf("rank %d: wrong %s\n", rank, what);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

/* Both buffers lie on the stack, as do those of the neighbours that copy from and into them. */
static void shift_on_stack(int count) {
  int out[count], in[count];
  const int left = (rank + size - 1) % size;
  for (int i = 0; i < count; i++) out[i] = rank + i;
  MPI_Sendrecv(out, count, MPI_INT, (rank + 1) % size, 0, in, count, MPI_INT, left, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int i = 0; i < count; i++) require(in[i] == left + i && out[i] == rank + i, "data");
  MPI_Sendrecv(out, count, MPI_INT, rank, 0, in, count, MPI_INT, rank, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  require(memcmp(in, out, sizeof in) == 0, "data from itself");
}

/* Only the top of the frame is touched, so no guard notices. */
static void wait_in_large_frame(int bytes) {
  volatile char frame[bytes];
  frame[bytes - 1] = 1;
  MPI_Barrier(MPI_COMM_WORLD);
  require(frame[bytes - 1] == 1, "frame");
}

static void keep_rounding_mode(void) {
  const int mode = rank % 2 ? FE_UPWARD : FE_DOWNWARD;
  volatile double one = 1, tiny = 1e-30;
  fesetround(mode);
  MPI_Barrier(MPI_COMM_WORLD);
  require(fegetround() == mode && (one + tiny > one) == rank % 2, "rounding");
}

/* Each rank's packets to many others are under way together, the small behind the large. */
static void keep_order(void) {
  enum { rounds = 6 };
  int data[2000] = {0};
  for (int round = 0; round < rounds; round++) {
    for (int to = 0; to < size; to++) {
      MPI_Send(data, round % 3 ? 1 : 2000, MPI_INT, to, round, MPI_COMM_WORLD);
    }
  }
  for (int from = 0; from < size; from++) {
    for (int round = 0; round < rounds; round++) {
      MPI_Status status;
      MPI_Recv(data, 2000, MPI_INT, from, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
      require(status.MPI_TAG == round, "order");
    }
  }
}

static int scramble(int number) { return (int)((number + 7) * 2654435761U >> 12); }
static int scrambled_color(int of) { return of % 11 == 5 ? MPI_UNDEFINED : scramble(of) % 7; }
static int scrambled_key(int of) { return scramble(scramble(of)) % 100 - 50; }

static void split_irregularly(void) {
  MPI_Comm part;
  MPI_Comm_split(MPI_COMM_WORLD, scrambled_color(rank), scrambled_key(rank), &part);
  require((part == MPI_COMM_NULL) == (scrambled_color(rank) == MPI_UNDEFINED), "membership");
  if (part == MPI_COMM_NULL) return;
  int members = 0, before = 0, new_rank, new_size, sum;
  for (int other = 0; other < size; other++) {
    if (scrambled_color(other) != scrambled_color(rank)) continue;
    const int lead = scrambled_key(rank) - scrambled_key(other);
    members++;
    before += lead > 0 || (lead == 0 && other < rank);
  }
  MPI_Comm_rank(part, &new_rank);
  MPI_Comm_size(part, &new_size);
  require(new_rank == before && new_size == members, "place");
  MPI_Allreduce(&new_rank, &sum, 1, MPI_INT, MPI_SUM, part);
  require(sum == members * (members - 1) / 2, "sum");
}

static void split_into_columns(void) {
  MPI_Comm column;
  int new_rank, top = rank;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 10, -rank, &column);
  MPI_Comm_rank(column, &new_rank);
  MPI_Bcast(&top, 1, MPI_INT, 0, column);
  require(new_rank == (size - 1 - rank) / 10 && top == rank + 10 * new_rank, "column");
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const char* check = argv[1];
  if (!strcmp(check, "shift")) shift_on_stack(atoi(argv[2]));
  if (!strcmp(check, "frame")) wait_in_large_frame(rank == size - 1 ? atoi(argv[2]) : 1);
  if (!strcmp(check, "rounding")) keep_rounding_mode();
  if (!strcmp(check, "order")) keep_order();
  if (!strcmp(check, "irregular")) split_irregularly();
  if (!strcmp(check, "columns")) split_into_columns();
  if (!strcmp(check, "deadlock")) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 2 * rank / size, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
