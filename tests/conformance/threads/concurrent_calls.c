// Several threads are in MPI at once.
#include <pthread.h>

#include "driver/suite.h"

enum { THREADS = 3, ROUNDS = 4, LONG_COUNT = 40000 };

// What one thread of a case has for itself.
typedef struct {
  int number;
  MPI_Comm comm;
  int* values;
  void (*work)(int number, MPI_Comm comm, int* values);
} Strand;

static void* follow_strand(void* state) {
  const Strand* strand = state;
  int level = UNSET;
  MPI_Query_thread(&level);
  EXPECT_EQUAL(level, MPI_THREAD_MULTIPLE);
  strand->work(strand->number, strand->comm, strand->values);
  return NULL;
}

static void on_all_threads(void (*work)(int number, MPI_Comm comm, int* values)) {
  Strand strands[THREADS];
  pthread_t threads[THREADS];
  for (int number = 0; number < THREADS; number++) {
    strands[number] = (Strand){number, MPI_COMM_NULL, scratch(LONG_COUNT * sizeof(int)), work};
    MPI_Comm_dup(here.comm, &strands[number].comm);
  }
  // Ranks start theirs in different orders.
  for (int each = 0; each < THREADS; each++) {
    const int number = (each + here.rank) % THREADS;
    EXPECT_EQUAL(pthread_create(&threads[number], NULL, follow_strand, &strands[number]), 0);
  }
  for (int number = 0; number < THREADS; number++) pthread_join(threads[number], NULL);
  for (int number = 0; number < THREADS; number++) MPI_Comm_free(&strands[number].comm);
}

static void pass_to_sibling(int number, MPI_Comm own, int* values) {
  (void)own;
  MPI_Status status;
  if (number > 0) {
    MPI_Probe(here.rank, number, here.comm, &status);
    MPI_Recv(values, LONG_COUNT, MPI_INT, here.rank, number, here.comm, &status);
    EXPECT_EQUAL(values[LONG_COUNT - 1], number);
  }
  values[LONG_COUNT - 1] = number + 1;
  if (number + 1 < THREADS)
    MPI_Ssend(values, LONG_COUNT, MPI_INT, here.rank, number + 1, here.comm);
}

TEST(message_from_sibling, .on = INTRA) { on_all_threads(pass_to_sibling); }

static void circulate(int number, MPI_Comm own, int* values) {
  (void)own;
  for (int round = 0; round < ROUNDS; round++) {
    const int count = round % 2 ? LONG_COUNT : 1;
    values[count - 1] = number + round;
    MPI_Sendrecv_replace(values, count, MPI_INT, here.next, number, here.previous, number,
                         here.comm, MPI_STATUS_IGNORE);
    EXPECT_EQUAL(values[count - 1], number + round);
  }
}

TEST(rings_at_once, .on = WORLD_ONLY) { on_all_threads(circulate); }

static void add_ints(void* in, void* in_out, int* count, MPI_Datatype* type) {
  (void)type;
  for (int each = 0; each < *count; each++) ((int*)in_out)[each] += ((int*)in)[each];
}

static void split_and_reduce(int number, MPI_Comm own, int* values) {
  MPI_Op add;
  MPI_Op_create(add_ints, 1, &add);
  for (int round = 0; round < ROUNDS; round++) {
    MPI_Comm reversed;
    MPI_Comm_split(own, 0, -here.rank, &reversed);
    values[0] = number + round;
    MPI_Allreduce(MPI_IN_PLACE, values, 1, MPI_INT, add, reversed);
    EXPECT_EQUAL(values[0], here.size * (number + round));
    MPI_Comm_free(&reversed);
  }
  MPI_Op_free(&add);
}

TEST(collectives_at_once, .on = WORLD_ONLY) { on_all_threads(split_and_reduce); }

static void put_between_fences(int number, MPI_Comm own, int* values) {
  MPI_Win window;
  values[0] = UNSET;
  MPI_Win_create(values, sizeof *values, sizeof *values, MPI_INFO_NULL, own, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&number, 1, MPI_INT, here.next, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  EXPECT_EQUAL(values[0], number);
  MPI_Win_free(&window);
}

TEST(windows_at_once, .on = WORLD_ONLY) { on_all_threads(put_between_fences); }

static void* complete_generalized(void* request) {
  MPI_Grequest_complete(*(MPI_Request*)request);
  return NULL;
}

static void* ask_for_rank(void* rank) {
  MPI_Comm_rank(here.comm, rank);
  return NULL;
}

// It cannot return unless another thread can get into MPI meanwhile.
static int query_through_sibling(void* rank, MPI_Status* status) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, ask_for_rank, rank) == 0) pthread_join(thread, NULL);
  MPI_Status_set_cancelled(status, 0);
  return MPI_Status_set_elements(status, MPI_BYTE, 0);
}

static int free_no_state(void* state) { return state != NULL ? MPI_SUCCESS : MPI_ERR_OTHER; }

static int cancel_no_work(void* state, int is_complete) {
  (void)is_complete;
  return free_no_state(state);
}

TEST(request_completed_by_sibling, .on = WORLD_ONLY) {
  int rank = UNSET;
  MPI_Request request;
  pthread_t thread;
  MPI_Grequest_start(query_through_sibling, free_no_state, cancel_no_work, &rank, &request);
  MPI_Request copy = request;
  EXPECT_EQUAL(pthread_create(&thread, NULL, complete_generalized, &copy), 0);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  pthread_join(thread, NULL);
  EXPECT_EQUAL(rank, here.rank);
}

static void connect_and_disconnect(int number, MPI_Comm own, int* values) {
  char port[MPI_MAX_PORT_NAME];
  MPI_Comm connection;
  if (here.rank == 0) MPI_Open_port(MPI_INFO_NULL, port);
  MPI_Bcast(port, sizeof port, MPI_CHAR, 0, own);
  if (here.rank > 1) return;
  (here.rank == 0 ? MPI_Comm_accept : MPI_Comm_connect)(port, MPI_INFO_NULL, 0, MPI_COMM_SELF,
                                                        &connection);
  MPI_Sendrecv(&number, 1, MPI_INT, 0, 0, values, 1, MPI_INT, 0, 0, connection, MPI_STATUS_IGNORE);
  EXPECT_EQUAL(values[0], number);
  MPI_Comm_disconnect(&connection);
  if (here.rank == 0) MPI_Close_port(port);
}

TEST(connections_at_once, .on = WORLD_ONLY) { on_all_threads(connect_and_disconnect); }
