/* Makes the mistake that its first argument names. Tests find a line by the comment at its end. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
enum { large = 1 << 20 };

static int rank, size, left, right, value;
/* Among the variables, so that a fiber's own copy must be read. */
static MPI_Request requests[2];

static void all_receive(void) {
  MPI_Recv(&value, 1, MPI_INT, left, 0, WORLD, IGNORE); /* all_receive */
  MPI_Send(&value, 1, MPI_INT, right, 0, WORLD);
}

static void all_send(void) {
  char* data = calloc(large, 1);
  MPI_Send(data, large, MPI_CHAR, right, 0, WORLD); /* all_send */
  MPI_Recv(data, large, MPI_CHAR, left, 0, WORLD, IGNORE);
}

static void wrong_tag(void) {
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 8, WORLD);         /* other_tag */
  if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 7, WORLD, IGNORE); /* wrong_tag */
}

static void wrong_communicator(void) {
  MPI_Comm copy;
  MPI_Comm_dup(WORLD, &copy);
  MPI_Comm_set_name(copy, "copy\033[31m");
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 7, copy);
  if (rank == 0) MPI_Probe(1, 7, WORLD, IGNORE); /* wrong_communicator */
}

static void wrong_source(void) {
  if (rank == 2) MPI_Send(&value, 1, MPI_INT, 0, 7, WORLD);
  if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 7, WORLD, IGNORE); /* wrong_source */
}

static void wrong_destination(void) {
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 2, 7, WORLD);
  if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 7, WORLD, IGNORE); /* wrong_destination */
}

static void wrong_call(void) {
  if (rank == 0) MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);          /* broadcast */
  if (rank > 0) MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, IGNORE); /* wrong_call */
}

static void from_itself(void) {
  if (rank > 0) MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
  for (int source = 0; rank == 0 && source < size; ++source) {
    MPI_Recv(&value, 1, MPI_INT, source, 0, WORLD, IGNORE); /* from_itself */
  }
}

static void one_too_many(void) {
  if (rank > 0) MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
  for (int count = 0; rank == 0 && count < size; ++count) {
    MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE); /* one_too_many */
  }
}

static void wait_for_requests(void) {
  requests[rank % 2] = MPI_REQUEST_NULL;
  if (rank > 1) return;
  MPI_Irecv(&value, 1, MPI_INT, 1 - rank, rank, WORLD, &requests[1 - rank]); /* posted */
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);                             /* requests */
}

static void skipped_collective(void) {
  if (rank < 2) MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, WORLD); /* skipped */
}

static void skipped_nonblocking(void) {
  if (rank == 3) return;
  MPI_Ibarrier(WORLD, requests); /* started */
  MPI_Wait(requests, IGNORE);    /* skipped_nonblocking */
}

static void behind_barrier(void) {
  if (rank == 2) MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, IGNORE); /* behind_barrier */
  MPI_Barrier(WORLD);
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 2, 0, WORLD);
}

static void different_roots(void) { MPI_Bcast(&value, 1, MPI_INT, right, WORLD); /* roots */ }

static void missing_post(void) {
  MPI_Win window;
  MPI_Group all, one;
  MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, WORLD, &window);
  MPI_Comm_group(WORLD, &all);
  MPI_Group_incl(all, 1, &right, &one);
  MPI_Win_post(one, 0, window);
  MPI_Win_wait(window); /* window */
}

static void missing_unlock(void) {
  MPI_Win window;
  MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, WORLD, &window);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window); /* lock */
  MPI_Barrier(WORLD);
}

static void close_alone(void) {
  MPI_File file;
  MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  if (rank != 1) MPI_File_close(&file); /* file */
}

static void poll_for_ever(void) {
  int done = 0;
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 8, WORLD);
  if (rank > 0) return;
  MPI_Irecv(&value, 1, MPI_INT, 1, 7, WORLD, requests);
  while (!done) MPI_Test(requests, &done, IGNORE); /* poll */
}

static void poll_for(double seconds) {
  int found = 0;
  for (const double end = MPI_Wtime() + seconds; rank == 0 && MPI_Wtime() < end;) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, IGNORE); /* timer */
  }
}

static void poll_briefly(void) { poll_for(1); }
static void poll_long(void) { poll_for(20); }

static void poll_for_a_sleeper(void) {
  int found = 0;
  if (rank == 1) sleep(1000);
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
  while (rank == 0 && !found) {
    MPI_Iprobe(1, 0, WORLD, &found, IGNORE);
    usleep(5000);
  }
  if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, IGNORE);
}

static void bad_rank(void) {
  if (rank == size - 1) MPI_Send(&value, 1, MPI_INT, rank + 1, 0, WORLD); /* bad_rank */
}

static void bad_local_call(void) {
  if (rank == 1) MPI_Comm_size(MPI_COMM_NULL, &value); /* bad_local_call */
}

static void truncation(void) {
  int pair[2] = {0};
  if (rank == 0) MPI_Send(pair, 2, MPI_INT, 1, 0, WORLD);
  if (rank == 1) MPI_Recv(pair, 1, MPI_INT, 0, 0, WORLD, IGNORE); /* truncation */
}

static void late_truncation(void) {
  int pair[2] = {0};
  if (rank == 0) MPI_Send(pair, 2, MPI_INT, 1, 0, WORLD);
  if (rank != 1) return;
  MPI_Irecv(pair, 1, MPI_INT, 0, 0, WORLD, requests);
  MPI_Waitall(1, requests, MPI_STATUSES_IGNORE); /* late_truncation */
}

static void no_buffer(void) {
  MPI_Bcast(rank == 1 ? NULL : &value, 1, MPI_INT, 0, WORLD); /* no_buffer */
}

static void freed_buffer(void) {
  if (rank == 0) {
    void* data = mmap(NULL, large, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MPI_Isend(data, large, MPI_CHAR, 1, 0, WORLD, requests);
    mprotect(data, large, PROT_NONE);
    MPI_Wait(requests, IGNORE); /* freed_buffer */
  }
  if (rank == 1) MPI_Recv(malloc(large), large, MPI_CHAR, 0, 0, WORLD, IGNORE);
}

static void no_epoch(void) {
  MPI_Win window;
  MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, WORLD, &window);
  if (rank == 1) MPI_Put(&rank, 1, MPI_INT, 0, 0, 1, MPI_INT, window); /* no_epoch */
}

static int* volatile nowhere;

static void null_pointer(void) { *nowhere = 1; /* null_pointer */ }

static void null_function(void) {
  void (*volatile function)(void) = NULL;
  function(); /* null_function */
  ++value;
}

static void bad_buffer(void) {
  MPI_Send(nowhere + large, 1, MPI_INT, 0, 0, WORLD); /* bad_buffer */
  ++value;
}

static void failed_assertion(void) { assert(rank == 0); /* assertion */ }

static void division(void) { value = size / value; /* division */ }

static void recursion(void) {
  volatile char frame[100] = {1};
  if (frame[0]) recursion(); /* recursion */
  frame[1] = 1;
}

static void early_exit(void) { exit(0); /* early_exit */ }

static void give_up(void) {
  MPI_Abort(WORLD, 9); /* abort */
  ++value;
}

static void overflow_heap(void) {
  volatile int* numbers = malloc(4 * sizeof *numbers);
  numbers[rank + 3] = 1; /* heap */
  free((void*)numbers);
}

static void overflow_int(void) { value = 0x7fffffff + rank; /* int */ }

static void add_up(void) {
  for (volatile int step = 0; step < 1000; ++step) value += step; /* add_up */
}

/* No mistake: every byte that arrives is used, which valgrind would mind if it had not seen it. */
static void none(void) {
  char* sent = calloc(large, 1);
  char* got = malloc(large);
  for (int bytes = large; bytes > 0; bytes /= 32) {
    MPI_Sendrecv(sent, bytes, MPI_CHAR, right, 0, got + large - bytes, bytes, MPI_CHAR, left, 0,
                 WORLD, IGNORE);
    if (memcmp(sent, got + large - bytes, bytes) != 0) abort();
  }
  MPI_Allreduce(&rank, &value, 1, MPI_INT, MPI_SUM, WORLD);
  const double start = MPI_Wtime();
  add_up();
  printf("rank %d added for %.9f s\n", rank, MPI_Wtime() - start);
  free(sent);
  free(got);
}

#define MODE(name, culprit) \
  { #name, name, culprit }
enum { all = -1 };
static const struct {
  const char* name;
  void (*run)(void);
  int rank;
} modes[] = {
    MODE(all_receive, all),
    MODE(all_send, all),
    MODE(wrong_tag, all),
    MODE(wrong_communicator, all),
    MODE(wrong_source, all),
    MODE(wrong_destination, all),
    MODE(wrong_call, all),
    MODE(from_itself, all),
    MODE(one_too_many, all),
    MODE(wait_for_requests, all),
    MODE(skipped_collective, all),
    MODE(skipped_nonblocking, all),
    MODE(behind_barrier, all),
    MODE(different_roots, all),
    MODE(missing_post, all),
    MODE(missing_unlock, all),
    MODE(close_alone, all),
    MODE(poll_for_ever, all),
    MODE(poll_briefly, all),
    MODE(poll_long, all),
    MODE(poll_for_a_sleeper, all),
    MODE(bad_rank, all),
    MODE(bad_local_call, all),
    MODE(truncation, all),
    MODE(late_truncation, all),
    MODE(no_buffer, all),
    MODE(freed_buffer, all),
    MODE(no_epoch, all),
    MODE(none, all),
    MODE(null_pointer, 1),
    MODE(null_function, 1),
    MODE(bad_buffer, 1),
    MODE(failed_assertion, 1),
    MODE(division, 1),
    MODE(recursion, 1),
    MODE(early_exit, 1),
    MODE(give_up, 1),
    MODE(overflow_heap, 1),
    MODE(overflow_int, 1),
};

int main(int argc, char** argv) {
  if (strcmp(argv[1], "before_init") == 0) MPI_Comm_rank(WORLD, &rank); /* before_init */
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  left = (rank + size - 1) % size;
  right = (rank + 1) % size;
  if (rank == 0) printf("started\n");
  for (size_t index = 0; index < sizeof modes / sizeof *modes; ++index) {
    const int is_ours = modes[index].rank == all || modes[index].rank == rank;
    if (is_ours && strcmp(argv[1], modes[index].name) == 0) modes[index].run(); /* main */
  }
  MPI_Finalize();                                                 /* finalize */
  if (strcmp(argv[1], "after_finalize") == 0) MPI_Barrier(WORLD); /* after_finalize */
  return 0;
}
