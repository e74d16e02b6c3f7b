// windows PATTERN SIZE: patterns of one-sided calls, on SIZE bytes where that matters.
#include <mpi.h>
#include <mpisim.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_INTS = 1 << 19, TARGET = 1 };

// Static, so that with fibers the window lies in memory that is swapped.
static int exposed[MOST_INTS];
static int rank, ranks, size;
static MPI_Win window;

static int* filled(int value) {
  int* data = malloc(sizeof exposed);
  for (int i = 0; i < MOST_INTS; ++i) data[i] = value;
  return data;
}

static int count_of(int value) {
  int count = 0;
  for (int i = 0; i < MOST_INTS; ++i) count += exposed[i] == value;
  return count;
}

static void expose(MPI_Aint bytes) {
  MPI_Win_create(exposed, bytes, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
}

static MPI_Group group_of(int member) {
  MPI_Group world, one;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &member, &one);
  return one;
}

static void time_access(int is_put) {
  expose(sizeof exposed);
  if (rank != 0) return;
  int* data = filled(1);
  MPI_Win_lock(MPI_LOCK_SHARED, TARGET, 0, window);
  double start = MPI_Wtime();
  if (is_put) {
    MPI_Put(data, size, MPI_BYTE, TARGET, 0, size, MPI_BYTE, window);
  } else {
    MPI_Get(data, size, MPI_BYTE, TARGET, 0, size, MPI_BYTE, window);
  }
  MPI_Win_flush(TARGET, window);
  printf("%.12f\n", MPI_Wtime() - start);
  MPI_Win_unlock(TARGET, window);
}

static void put(void) { time_access(1); }
static void get(void) { time_access(0); }

static void absent_target(void) {
  expose(sizeof exposed);
  if (rank == TARGET) sleep(2);
  if (rank != 0) return;
  MPI_Win_lock(MPI_LOCK_SHARED, TARGET, 0, window);
  MPI_Win_unlock(TARGET, window);
  printf("%f\n", MPI_Wtime());
}

static void long_epoch(void) {
  expose(sizeof exposed);
  MPI_Win_fence(0, window);
  if (rank == TARGET) sleep(2);
  int* data = filled(1);
  int started = 0;
  for (; rank == 0 && started < 100 && MPI_Wtime() < 1; ++started) {
    MPI_Get((char*)data + started * size, size, MPI_BYTE, TARGET, 0, size, MPI_BYTE, window);
  }
  if (rank == 0) printf("%d\n", started);
  MPI_Win_fence(0, window);
}

// The small accumulates would overtake the large ones.
static void ordered_accumulates(void) {
  expose(sizeof exposed);
  MPI_Win_fence(0, window);
  const int counts[] = {MOST_INTS, 1, MOST_INTS, 1};
  const MPI_Op operations[] = {MPI_REPLACE, MPI_PROD, MPI_SUM, MPI_PROD};
  for (int i = 0; rank == 0 && i < 4; ++i) {
    MPI_Accumulate(filled(i + 2), counts[i], MPI_INT, TARGET, 0, counts[i], MPI_INT, operations[i],
                   window);
  }
  MPI_Win_fence(0, window);
  if (rank == TARGET) printf("%d %d\n", exposed[0], count_of(2 + 4));
}

// Rank 0 holds a shared lock while 1 asks for an exclusive one, and then 2 for a shared one.
static void fair_lock(void) {
  expose(sizeof exposed);
  usleep(10000 * rank);
  MPI_Win_lock(rank == 1 ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, 0, 0, window);
  printf("%d\n", rank);
  fflush(stdout);
  while (rank == 0 && MPI_Wtime() < 0.05) MPI_Win_sync(window);
  MPI_Win_unlock(0, window);
}

static void spin_on_own_window(void) {
  expose(sizeof exposed);
  int value = rank == 0 ? 7 : 0;
  if (rank == 0) {
    sleep(1);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, TARGET, 0, window);
    MPI_Put(&value, 1, MPI_INT, TARGET, 0, 1, MPI_INT, window);
    MPI_Win_unlock(TARGET, window);
    return;
  }
  while (value == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
    value = exposed[0];
    MPI_Win_unlock(rank, window);
  }
  printf("%d\n", value);
}

static void lock_all_ring(void) {
  int* own;
  int next = (rank + 1) % ranks;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &own, &window);
  *own = 100;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock_all(0, window);
  MPI_Accumulate(&next, 1, MPI_INT, next, 0, 1, MPI_INT, MPI_SUM, window);
  MPI_Win_flush_all(window);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_sync(window);
  int is_right = *own == 100 + rank;
  int fetched = -1;
  MPI_Get(&fetched, 1, MPI_INT, next, 0, 1, MPI_INT, window);
  MPI_Win_flush_local_all(window);
  is_right &= fetched == 100 + next;
  fetched = -1;
  MPI_Get(&fetched, 1, MPI_INT, next, 0, 1, MPI_INT, window);
  MPI_Win_flush_local(next, window);
  is_right &= fetched == 100 + next;
  MPI_Win_unlock_all(window);
  MPI_Allreduce(MPI_IN_PLACE, &is_right, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("%d\n", is_right);
}

static void report_range_error(const char* when, int code) {
  int error_class;
  MPI_Error_class(code, &error_class);
  if (error_class == MPI_ERR_RMA_RANGE) printf("%s\n", when);
}

// Each access ends one int beyond the target's window.
static void overrun(MPI_Aint origin_bytes) {
  const int count = size / (int)sizeof(int);
  expose(rank == TARGET ? size : origin_bytes);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  int* data = filled(1);
  MPI_Win_fence(0, window);
  if (rank == 0) {
    report_range_error("put", MPI_Put(data, count, MPI_INT, TARGET, 1, count, MPI_INT, window));
  }
  report_range_error("fence", MPI_Win_fence(0, window));
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_SHARED, TARGET, 0, window);
    report_range_error("get", MPI_Get(data, count, MPI_INT, TARGET, 1, count, MPI_INT, window));
    report_range_error("unlock", MPI_Win_unlock(TARGET, window));
    MPI_Win_start(group_of(TARGET), 0, window);
    report_range_error("accumulate", MPI_Accumulate(data, count, MPI_INT, TARGET, 1, count, MPI_INT,
                                                    MPI_SUM, window));
    report_range_error("complete", MPI_Win_complete(window));
  } else {
    MPI_Win_post(group_of(0), 0, window);
    MPI_Win_wait(window);
  }
  if (count_of(0) != MOST_INTS || data[0] != 1) puts("stray write");
}

static void overrun_equal(void) { overrun(size); }
static void overrun_unequal(void) { overrun(0); }

static void crossed_locks(void) {
  expose(sizeof exposed);
  MPI_Win_set_name(window, "counters");
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1 - rank, 0, window);
}

// None of these calls waits for another rank.
static void call_without_waiting(int which) {
  int value = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  if (which == 0) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &value, MPI_STATUS_IGNORE);
  if (which == 1) MPI_Win_flush_local_all(window);
  if (which == 2) MPI_Rget(&value, 1, MPI_INT, rank, 0, 1, MPI_INT, window, &request);
  if (which == 3) MPI_Put(&value, 1, MPI_INT, rank, 1, 1, MPI_INT, window);
  if (which >= 2) MPI_Test(&request, &value, MPI_STATUS_IGNORE);
}

static void spin_with_call(void) {
  expose(sizeof exposed);
  MPI_Win_lock_all(0, window);
  const int seven = 7;
  if (rank == 0) {
    MPI_Put(&seven, 1, MPI_INT, TARGET, 0, 1, MPI_INT, window);
  } else {
    while (*(volatile int*)exposed == 0) call_without_waiting(size);
    printf("%d\n", exposed[0]);
  }
  MPI_Win_unlock_all(window);
}

static void target_that_only_sends(void) {
  expose(sizeof exposed);
  for (int second = 0; rank == TARGET && second < 9; ++second) {
    sleep(1);
    MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  }
  if (rank != 0) return;
  MPI_Win_lock(MPI_LOCK_SHARED, TARGET, 0, window);
  MPI_Win_unlock(TARGET, window);
  printf("%f\n", MPI_Wtime());
}

// Ranks 0 and 1 hold their own parts, for which 2 and 3 wait, when each reaches for the other's.
static void lock_all_and_exclusive_locks(void) {
  expose(sizeof exposed);
  if (rank >= 2) {
    usleep(1000);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank - 2, 0, window);
    MPI_Win_unlock(rank - 2, window);
    return;
  }
  MPI_Win_lock_all(0, window);
  usleep(10000);
  MPI_Win_sync(window);
  MPI_Put(&ranks, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, window);
  MPI_Win_unlock_all(window);
  puts("unlocked");
}

// Rank 0 prints when it saw the store, and when its put to the sleeping rank was complete.
static void shared_flag(void) {
  volatile int* own;
  MPI_Win_allocate_shared(sizeof(int), 1, MPI_INFO_NULL, MPI_COMM_WORLD, &own, &window);
  *own = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
  if (rank == TARGET) {
    mpisim_charge_seconds(1);
    MPI_Win_sync(window);
    *own = 1;
    sleep(1);
    printf("%d\n", *own);
  } else {
    while (own[TARGET] == 0) MPI_Win_sync(window);
    const double seen = MPI_Wtime();
    MPI_Put(&ranks, 1, MPI_INT, TARGET, 0, 1, MPI_INT, window);
    MPI_Win_flush(TARGET, window);
    printf("%f %f\n", seen, MPI_Wtime());
  }
  fflush(stdout);
  MPI_Win_unlock_all(window);
}

static const struct {
  const char* name;
  void (*run)(void);
} patterns[] = {{"put", put},
                {"get", get},
                {"absent_target", absent_target},
                {"long_epoch", long_epoch},
                {"ordered_accumulates", ordered_accumulates},
                {"fair_lock", fair_lock},
                {"spin_on_own_window", spin_on_own_window},
                {"spin_with_call", spin_with_call},
                {"target_that_only_sends", target_that_only_sends},
                {"lock_all_and_exclusive_locks", lock_all_and_exclusive_locks},
                {"shared_flag", shared_flag},
                {"lock_all_ring", lock_all_ring},
                {"overrun_equal", overrun_equal},
                {"overrun_unequal", overrun_unequal},
                {"crossed_locks", crossed_locks}};

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  size = atoi(argv[2]);
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; ++i) {
    if (strcmp(argv[1], patterns[i].name) == 0) patterns[i].run();
  }
  MPI_Win_free(&window);
  return MPI_Finalize();
}
