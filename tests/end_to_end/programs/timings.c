/* Prints how long the pattern that its first argument names takes, in seconds. */
#define _GNU_SOURCE
#include <mpi.h>
#include <poll.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static int rank, size, bytes;
static char* buffer;

static void send_to(int peer) { MPI_Send(buffer, bytes, MPI_CHAR, peer, 0, MPI_COMM_WORLD); }

static void receive(int peer) {
  MPI_Recv(buffer, bytes, MPI_CHAR, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static long polls;

static void receive_by_test(int peer) {
  MPI_Request request;
  MPI_Irecv(buffer, bytes, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &request);
  for (int done = 0; !done; polls++) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static void receive_by_probe(int peer) {
  for (int found = 0; !found; polls++) {
    MPI_Iprobe(peer, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  }
  receive(peer);
}

static void ping_pong(void (*take)(int)) {
  for (int round = 0; round < 50; round++) {
    if (rank == 0) send_to(1);
    take(1 - rank);
    if (rank == 1) send_to(0);
  }
}

static void blocking(void) { ping_pong(receive); }
static void testing(void) { ping_pong(receive_by_test); }
static void probing(void) { ping_pong(receive_by_probe); }

static void late_message(void) {
  if (rank == 1) {
    sleep(10);
    send_to(0);
  } else {
    receive_by_test(1);
    printf("%ld\n", polls);
  }
}

static void late_message_with_naps(void) {
  if (rank == 1) {
    late_message();
    return;
  }
  for (int found = 0; !found; polls++) {
    MPI_Iprobe(1, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Wtime();
    usleep(1);
  }
  receive(1);
  printf("%ld\n", polls);
}

static void timed_wait(void) {
  sem_t never;
  struct timespec deadline;
  sem_init(&never, 0, 0);
  sleep(1000);
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_nsec += 10000000;
  deadline.tv_sec += deadline.tv_nsec / 1000000000;
  deadline.tv_nsec %= 1000000000;
  sem_timedwait(&never, &deadline);
}

static void count_cores(void) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  printf("%d\n", CPU_COUNT(&cores));
}

static void counted_polls(void) {
  int found;
  for (int turn = 0; rank == 0 && turn < 5000; turn++) {
    MPI_Iprobe(1, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  }
}

static void polls_until_timeout(void) {
  int found;
  for (double start = MPI_Wtime(); MPI_Wtime() - start < 0.1;) {
    MPI_Iprobe(1 - rank, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  }
}

static void clock_loop(void) {
  for (double start = MPI_Wtime(); MPI_Wtime() - start < 1;) continue;
}

static void many_to_one(void) {
  if (rank != 0) send_to(0);
  for (int peer = 1; rank == 0 && peer < size; peer++) receive(peer);
}

static void flood(void) {
  for (int message = 0; message < 20000; message++) (rank == 0 ? receive : send_to)(1 - rank);
}

/* Rank 1 starts a send, and then leaves MPI for a second. */
static void absent_sender(void) {
  MPI_Request request;
  if (rank == 0) {
    receive(1);
    return;
  }
  MPI_Isend(buffer, bytes, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
  sleep(1);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Prints the CPU time that the work really took, which no interposed clock would tell. */
static void work(void) {
  clockid_t own;
  struct timespec before, after;
  clock_getcpuclockid(getpid(), &own);
  clock_gettime(own, &before);
  for (volatile long turn = 0; turn < 20000000; turn++) continue;
  clock_gettime(own, &after);
  printf("%.9f\n", (after.tv_sec - before.tv_sec) + 1e-9 * (after.tv_nsec - before.tv_nsec));
}

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static double first_reading;

static void sleeps(void) {
  struct timeval before, after, pause = {100, 0};
  struct timespec moment;
  const time_t first_second = time(NULL);
  const clock_t first_tick = clock();
  gettimeofday(&before, NULL);
  sleep(100);
  usleep(500000);
  nanosleep(&(struct timespec){99, 500000000}, NULL);
  select(0, NULL, NULL, NULL, &pause);
  poll(NULL, 0, 100000);
  clock_gettime(CLOCK_MONOTONIC, &moment);
  moment.tv_sec += 100;
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
  gettimeofday(&after, NULL);
  if (rank != 0) return;
  printf("%.6f %ld %.6f %.6f\n",
         (after.tv_sec - before.tv_sec) + 1e-6 * (after.tv_usec - before.tv_usec),
         (long)(time(NULL) - first_second), seconds_on(CLOCK_MONOTONIC) - first_reading,
         (double)(clock() - first_tick) / CLOCKS_PER_SEC);
}

static void host_names(void) {
  char host[64], processor[MPI_MAX_PROCESSOR_NAME];
  int length;
  struct utsname system;
  gethostname(host, sizeof host);
  uname(&system);
  MPI_Get_processor_name(processor, &length);
  printf("%s %s %s\n", host, system.nodename, processor);
}

#define PATTERN(name) \
  { #name, name }

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } patterns[] = {PATTERN(blocking),
                  PATTERN(testing),
                  PATTERN(probing),
                  PATTERN(late_message),
                  PATTERN(clock_loop),
                  PATTERN(counted_polls),
                  PATTERN(many_to_one),
                  PATTERN(flood),
                  PATTERN(polls_until_timeout),
                  PATTERN(absent_sender),
                  PATTERN(work),
                  PATTERN(sleeps),
                  PATTERN(host_names),
                  PATTERN(late_message_with_naps),
                  PATTERN(timed_wait),
                  PATTERN(count_cores)};
  first_reading = seconds_on(CLOCK_MONOTONIC);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  bytes = atoi(argv[2]);
  buffer = calloc(bytes + 1, 1);
  const double start = MPI_Wtime();
  for (size_t index = 0; index < sizeof patterns / sizeof *patterns; index++) {
    if (strcmp(patterns[index].name, argv[1]) == 0) patterns[index].run();
  }
  if (rank == 0) printf("%.12f\n", MPI_Wtime() - start);
  return MPI_Finalize();
}
