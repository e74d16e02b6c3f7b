/* Threads in a rank. Rank 0 prints the simulated seconds that the named pattern took. */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <mpi.h>
#include <mpisim.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { HOUR = 3600 };

static int rank;
static int pipe_ends[2];
static atomic_int flag;
static sem_t semaphore;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t shared_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

static void* run(void* work) {
  ((void (*)(void))work)();
  return NULL;
}

static pthread_t start(void (*work)(void)) {
  pthread_t thread;
  assert(pthread_create(&thread, NULL, run, work) == 0);
  return thread;
}

static void side_by_side(void (*first)(void), void (*second)(void)) {
  const pthread_t thread = start(second);
  first();
  pthread_join(thread, NULL);
}

static void send_to(int peer) { MPI_Send(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD); }
static void receive(void) {
  MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
static void work_a_second(void) { mpisim_charge_seconds(1); }

static void four_workers(void) {
  pthread_t threads[4];
  for (int each = 0; each < 4; each++) threads[each] = start(work_a_second);
  for (int each = 0; each < 4; each++) pthread_join(threads[each], NULL);
}

static void work_under_lock(void) {
  pthread_mutex_lock(&mutex);
  work_a_second();
  pthread_mutex_unlock(&mutex);
}
static void locked_workers(void) { side_by_side(work_under_lock, work_under_lock); }

static void work_and_send(void) {
  work_a_second();
  send_to(rank);
}
static void late_sibling(void) { side_by_side(receive, work_and_send); }

static void sleep_and_send(void) {
  sleep(HOUR);
  send_to(rank);
}
static void sleeping_sibling(void) { side_by_side(receive, sleep_and_send); }

static void poll_for_message(void) {
  for (int found = 0; !found;) MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  receive();
}
static void polling_sibling(void) { side_by_side(poll_for_message, sleep_and_send); }

static void read_child_and_send(void) {
  FILE* child = popen("sleep 0.3; echo", "r");
  assert(fgetc(child) == '\n');
  pclose(child);
  send_to(rank);
}
static void reading_sibling(void) { side_by_side(receive, read_child_and_send); }

static void receive_and_raise_flag(void) {
  receive();
  flag = 1;
}
static void spin_for_flag(void) {
  send_to(rank);
  while (!flag) continue;
}
static void spinning_sibling(void) { side_by_side(spin_for_flag, receive_and_raise_flag); }

static void ping_pong(void) {
  for (int round = 0; round < 100; round++) {
    if (rank == 0) send_to(1);
    receive();
    if (rank == 1) send_to(0);
  }
}
static void ping_pong_beside_work(void) {
  pthread_detach(start(work_a_second));
  ping_pong();
}

static void wait_idly(void) { sem_wait(&semaphore); }
static void ping_pong_beside_pool(void) {
  for (int each = 0; each < 3; each++) start(wait_idly);
  ping_pong();
}

static void tick_for_ever(void) {
  for (;;) sleep(1);
}
static void cancelled(void) {
  const pthread_t threads[] = {start(wait_idly), start(tick_for_ever)};
  sleep(HOUR);
  for (int each = 0; each < 2; each++) {
    void* result;
    pthread_cancel(threads[each]);
    pthread_join(threads[each], &result);
    assert(result == PTHREAD_CANCELED);
  }
}

static void join_a_receiver(void) { pthread_join(start(receive), NULL); }

static void receive_under_lock(void) {
  pthread_mutex_lock(&mutex);
  start(work_under_lock);
  receive();
}

static void lock_twice(void) {
  pthread_mutex_lock(&mutex);
  pthread_join(start(work_under_lock), NULL);
}

static void receive_beside_heartbeat(void) {
  if (rank == 0) start(tick_for_ever);
  receive();
}

static void poll_between_naps(void) {
  for (int found = 0; !found; usleep(10)) {
    MPI_Iprobe(MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  }
}
static void receive_beside_progress_thread(void) {
  if (rank == 0) start(poll_between_naps);
  receive();
}

static int recurse(int depth) {
  volatile char frame[1000] = {0};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}
static void overrun_stack(void) { recurse(0); }
static void overrun_in_thread(void) { pthread_join(start(overrun_stack), NULL); }

static void signal_under_lock(void) {
  pthread_mutex_lock(&mutex);
  flag = 1;
  pthread_cond_signal(&condition);
  pthread_mutex_unlock(&mutex);
}
static void shared_condition(void) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_cond_init(&condition, &attributes);
  pthread_mutex_lock(&mutex);
  const pthread_t thread = start(signal_under_lock);
  sleep(1);
  while (!flag) pthread_cond_wait(&condition, &mutex);
  pthread_join(thread, NULL);
}

static void load_library(void) { assert(dlopen(getenv("LIBRARY"), RTLD_NOW) != NULL); }

static void print_blas_threads(void) { puts(getenv("OPENBLAS_NUM_THREADS")); }

static struct timespec in_an_hour(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  time.tv_sec += HOUR;
  return time;
}

static void expect_to_be_past(clockid_t clock, struct timespec deadline) {
  struct timespec now;
  clock_gettime(clock, &now);
  assert(now.tv_sec > deadline.tv_sec ||
         (now.tv_sec == deadline.tv_sec && now.tv_nsec >= deadline.tv_nsec));
}

/* Each of these ten takes an hour. */
static void time_out(void) {
  struct timespec end = in_an_hour(CLOCK_REALTIME);
  pthread_mutex_lock(&mutex);
  assert(pthread_cond_timedwait(&condition, &mutex, &end) == ETIMEDOUT);
  expect_to_be_past(CLOCK_REALTIME, end);
  end = in_an_hour(CLOCK_MONOTONIC);
  assert(pthread_cond_clockwait(&condition, &mutex, CLOCK_MONOTONIC, &end) == ETIMEDOUT);
  expect_to_be_past(CLOCK_MONOTONIC, end);
  end = in_an_hour(CLOCK_REALTIME);
  assert(pthread_mutex_timedlock(&mutex, &end) == ETIMEDOUT);
  end = in_an_hour(CLOCK_REALTIME);
  assert(sem_timedwait(&semaphore, &end) == -1 && errno == ETIMEDOUT);
  end = in_an_hour(CLOCK_REALTIME);
  pthread_rwlock_rdlock(&shared_lock);
  assert(pthread_rwlock_timedwrlock(&shared_lock, &end) == ETIMEDOUT);
  end = in_an_hour(CLOCK_MONOTONIC);
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
  expect_to_be_past(CLOCK_MONOTONIC, end);

  assert(poll(&(struct pollfd){pipe_ends[0], POLLIN}, 1, 1000 * HOUR) == 0);
  fd_set readers;
  FD_ZERO(&readers);
  FD_SET(pipe_ends[0], &readers);
  assert(select(pipe_ends[0] + 1, &readers, NULL, NULL, &(struct timeval){HOUR}) == 0);

  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  const int poller = epoll_create1(0);
  struct epoll_event event = {EPOLLIN};
  uint64_t expirations;
  epoll_ctl(poller, EPOLL_CTL_ADD, timer, &event);
  timerfd_settime(timer, 0, &(struct itimerspec){{HOUR}, {HOUR}}, NULL);
  assert(epoll_wait(poller, &event, 1, -1) == 1);
  for (int each = 0; each < 2; each++) {
    assert(read(timer, &expirations, sizeof expirations) == 8 && expirations == 1);
  }
}

/* So much data that a simulation with fibers starts a thread of its own to copy it. */
static void time_out_after_bulk(void) {
  enum { SIZE = 20 << 20 };
  char* data = calloc(SIZE, 1);
  if (rank == 0) MPI_Send(data, SIZE, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  if (rank == 1) MPI_Recv(data, SIZE, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  free(data);
  const struct timespec end = in_an_hour(CLOCK_REALTIME);
  assert(sem_timedwait(&semaphore, &end) == -1 && errno == ETIMEDOUT);
}

static void time_out_in_thread(void) {
  const pthread_t thread = start(time_out);
  const struct timespec end = in_an_hour(CLOCK_REALTIME);
  assert(pthread_timedjoin_np(thread, NULL, &end) == ETIMEDOUT);
  expect_to_be_past(CLOCK_REALTIME, end);
  pthread_join(thread, NULL);
}

static void wake_after_a_minute_each(void) {
  sleep(60);
  sem_post(&semaphore);
  sleep(60);
  assert(write(pipe_ends[1], "", 1) == 1);
}
static void be_woken(void) {
  const struct timespec end = in_an_hour(CLOCK_REALTIME);
  assert(sem_timedwait(&semaphore, &end) == 0);
  assert(poll(&(struct pollfd){pipe_ends[0], POLLIN}, 1, 1000 * HOUR) == 1);
}
static void woken_in_time(void) { side_by_side(be_woken, wake_after_a_minute_each); }

#define PATTERN(name) \
  { #name, name }
static const struct {
  const char* name;
  void (*run)(void);
} patterns[] = {PATTERN(four_workers),
                PATTERN(locked_workers),
                PATTERN(late_sibling),
                PATTERN(sleeping_sibling),
                PATTERN(polling_sibling),
                PATTERN(reading_sibling),
                PATTERN(spinning_sibling),
                PATTERN(ping_pong),
                PATTERN(ping_pong_beside_work),
                PATTERN(ping_pong_beside_pool),
                PATTERN(cancelled),
                PATTERN(join_a_receiver),
                PATTERN(receive_under_lock),
                PATTERN(lock_twice),
                PATTERN(receive_beside_heartbeat),
                PATTERN(receive_beside_progress_thread),
                PATTERN(overrun_in_thread),
                PATTERN(shared_condition),
                PATTERN(load_library),
                PATTERN(print_blas_threads),
                PATTERN(time_out),
                PATTERN(time_out_after_bulk),
                PATTERN(time_out_in_thread),
                PATTERN(woken_in_time)};

int main(int argc, char** argv) {
  int provided;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  assert(provided == MPI_THREAD_MULTIPLE && pipe(pipe_ends) == 0);
  sem_init(&semaphore, 0, 0);
  const double began = MPI_Wtime();
  for (size_t each = 0; each < sizeof patterns / sizeof *patterns; each++) {
    if (strcmp(argv[1], patterns[each].name) == 0) patterns[each].run();
  }
  if (rank == 0) printf("%.9f\n", MPI_Wtime() - began);
  return MPI_Finalize();
}
