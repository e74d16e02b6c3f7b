/* Runs whose times are known, for recordings. Usage: recorded MODE [BYTES [ROUNDS]] */
#include <mpi.h>
#include <mpisim.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define MILLISECOND 1e-3

static int rank, size, bytes = 8, rounds = 1;
static char *out, *in;
static const char* program;

static void late_sender(void) {
  if (rank == 0) mpisim_charge_seconds(MILLISECOND);
  if (rank == 0) MPI_Send(out, bytes, MPI_BYTE, 1, 7, WORLD);
  if (rank == 1) MPI_Recv(in, bytes, MPI_BYTE, 0, 7, WORLD, MPI_STATUS_IGNORE); /* late receive */
}

static void late_receiver(void) {
  if (rank == 0) MPI_Ssend(out, bytes, MPI_BYTE, 1, 7, WORLD);
  if (rank == 1) mpisim_charge_seconds(MILLISECOND);
  if (rank == 1) MPI_Recv(in, bytes, MPI_BYTE, 0, 7, WORLD, MPI_STATUS_IGNORE);
}

static void imbalance(void) {
  mpisim_charge_seconds((rank + 1) * MILLISECOND);
  MPI_Allreduce(out, in, bytes, MPI_BYTE, MPI_BOR, WORLD);
}

static void balance(void) {
  mpisim_charge_seconds((size + 1) * MILLISECOND / 2);
  MPI_Allreduce(out, in, bytes, MPI_BYTE, MPI_BOR, WORLD);
}

static void nonblocking(void) {
  MPI_Request request;
  mpisim_charge_seconds((rank + 1) * MILLISECOND);
  MPI_Iallreduce(out, in, bytes, MPI_BYTE, MPI_BOR, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void exchange(double work) {
  MPI_Request requests[2];
  MPI_Irecv(in, bytes, MPI_BYTE, (rank + size - 1) % size, 3, WORLD, &requests[0]);
  MPI_Isend(out, bytes, MPI_BYTE, (rank + 1) % size, 3, WORLD, &requests[1]);
  mpisim_charge_seconds(work);
  MPI_Status statuses[2];
  MPI_Waitall(2, requests, statuses);
}

static void ring(void) { exchange(0); }
static void overlap(void) { exchange(MILLISECOND / 10); }

static void stream(void) {
  if (rank == 0) MPI_Send(out, bytes, MPI_BYTE, 1, 0, WORLD);
  if (rank == 1) MPI_Recv(in, bytes, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

static void incast(void) {
  if (rank > 0) MPI_Send(out, bytes, MPI_BYTE, 0, 0, WORLD);
  for (int other = 1; rank == 0 && other < size; ++other) {
    MPI_Recv(in, bytes, MPI_BYTE, other, 0, WORLD, MPI_STATUS_IGNORE);
  }
}

static void window(void) {
  MPI_Win win;
  MPI_Win_create(in, bytes, 1, MPI_INFO_NULL, WORLD, &win);
  if (rank == 1) mpisim_charge_seconds(MILLISECOND);
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
    MPI_Put(out, bytes, MPI_BYTE, 1, 0, bytes, MPI_BYTE, win);
    MPI_Win_unlock(1, win);
  }
  MPI_Win_fence(0, win);
  MPI_Get(out, bytes, MPI_BYTE, (rank + 1) % size, 0, bytes, MPI_BYTE, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

static void file(void) {
  MPI_File handle;
  MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &handle);
  if (rank == 0) MPI_File_write(handle, out, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  MPI_File_close(&handle);
}

static void sleeps(void) {
  usleep(1000 * rank);
  MPI_Barrier(WORLD);
}

static void poll_for_a_second(int nap) {
  if (rank == 0) mpisim_charge_seconds(1);
  if (rank == 0) MPI_Send(out, bytes, MPI_BYTE, 1, 0, WORLD);
  if (rank != 1) return;
  MPI_Request request;
  MPI_Irecv(in, bytes, MPI_BYTE, 0, 0, WORLD, &request);
  for (int done = 0; !done;) {
    if (nap > 0) usleep(nap);
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
}

static void polls(void) { poll_for_a_second(0); }
static void naps(void) { poll_for_a_second(1000); }

static void times_out(void) {
  int found = 0;
  for (double start = MPI_Wtime(); MPI_Wtime() < start + MILLISECOND;) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, MPI_STATUS_IGNORE);
  }
}

static void spawn(void) {
  MPI_Comm other;
  MPI_Comm_get_parent(&other);
  const int is_child = other != MPI_COMM_NULL;
  mpisim_charge_seconds(MILLISECOND);
  char* arguments[] = {"spawn", NULL};
  if (!is_child) {
    MPI_Comm_spawn(program, arguments, 2, MPI_INFO_NULL, 0, WORLD, &other, MPI_ERRCODES_IGNORE);
  }
  if (is_child && rank == 1) MPI_Send(out, bytes, MPI_BYTE, 0, 5, other);
  if (!is_child && rank == 0) MPI_Recv(in, bytes, MPI_BYTE, 1, 5, other, MPI_STATUS_IGNORE);
  MPI_Bcast(out, bytes, MPI_BYTE, is_child ? 0 : rank == 0 ? MPI_ROOT : MPI_PROC_NULL, other);
  MPI_Comm_disconnect(&other);
}

/* Needs four ranks. */
static void names(void) {
  const char* name = "</script><b>\"\\\n\xff";
  MPI_Comm half;
  MPI_Comm_split(WORLD, rank % 2, -rank, &half);
  MPI_Comm_set_name(half, rank % 2 ? name : "even");
  mpisim_phase(name);
  MPI_Bcast(out, bytes, MPI_BYTE, 1, half);
  mpisim_phase("second");
  if (rank == 3) MPI_Send(out, bytes, MPI_BYTE, 1, 9, half);
  if (rank == 1)
    MPI_Recv(in, bytes, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, half, MPI_STATUS_IGNORE);
  MPI_Request request;
  MPI_Irecv(in, bytes, MPI_BYTE, 0, 99, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_free(&half);
}

/* Rank 0 fails after 2 ms, while the others wait for it. */
static void fail(const char* how) {
  MPI_Barrier(WORLD);
  if (rank == 0) {
    usleep(2000);
    if (!strcmp(how, "crash")) raise(SIGSEGV);
    if (!strcmp(how, "kill")) raise(SIGKILL);
    if (!strcmp(how, "abort")) MPI_Abort(WORLD, 9);
    if (!strcmp(how, "error")) MPI_Send(out, -1, MPI_BYTE, 1, 0, WORLD);
  }
  MPI_Recv(in, bytes, MPI_BYTE, (rank + 1) % size, 0, WORLD, MPI_STATUS_IGNORE);
}

#define MODE(name) \
  { #name, name }

static const struct {
  const char* name;
  void (*run)(void);
} modes[] = {MODE(late_sender), MODE(late_receiver), MODE(imbalance), MODE(balance),
             MODE(nonblocking), MODE(ring),          MODE(overlap),   MODE(stream),
             MODE(incast),      MODE(window),        MODE(file),      MODE(sleeps),
             MODE(polls),       MODE(naps),          MODE(times_out), MODE(spawn),
             MODE(names)};

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  program = argv[0];
  if (argc > 2) bytes = atoi(argv[2]);
  if (argc > 3) rounds = atoi(argv[3]);
  out = calloc(bytes, 1);
  in = calloc(bytes, 1);
  void (*run)(void) = NULL;
  for (size_t index = 0; index < sizeof modes / sizeof *modes; ++index) {
    if (!strcmp(argv[1], modes[index].name)) run = modes[index].run;
  }
  if (run == NULL) fail(argv[1]);
  for (int round = 0; round < rounds; ++round) run();
  MPI_Finalize();
}
