#include "driver/driver.h"

#include <stdio.h>

#include "driver/crossing.h"
#include "driver/suite.h"

enum { ALL_PASSED, SOME_FAILED, BAD_USAGE };

static void expect_phase(Place place, bool initialized, bool finalized) {
  int flag = UNSET;
  MPI_Initialized(&flag);
  expect_equal(place, "MPI_Initialized", flag, initialized);
  flag = UNSET;
  MPI_Finalized(&flag);
  expect_equal(place, "MPI_Finalized", flag, finalized);
}

// The tools interface is initialized before MPI, and finalized after it.
static void check_tools_begin(void) {
  int number;
  EXPECT_EQUAL(MPI_T_cvar_get_num(&number), MPI_T_ERR_NOT_INITIALIZED);
  EXPECT_EQUAL(MPI_T_init_thread(MPI_THREAD_SINGLE, &number), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_cvar_get_num(&number), MPI_SUCCESS);
}

static void check_tools_end(void) {
  int number;
  EXPECT_EQUAL(MPI_T_cvar_get_num(&number), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_finalize(), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_finalize(), MPI_T_ERR_NOT_INITIALIZED);
}

void check_before_init(void) {
  begin_checks("start of MPI");
  check_tools_begin();
  expect_phase(THIS_LINE, false, false);
}

static bool check_after_init(void) {
  expect_phase(THIS_LINE, true, false);
  MPI_Errhandler handler;
  MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
  EXPECT(handler == MPI_ERRORS_ARE_FATAL);
  MPI_Errhandler_free(&handler);
  return !checks_failed();
}

static int count_finalize_callback(MPI_Comm comm, int key, void* calls, void* state) {
  (void)comm, (void)key, (void)state;
  expect_phase(THIS_LINE, true, false);
  ++*(int*)calls;
  return MPI_SUCCESS;
}

// MPI_Finalize deletes the attributes of MPI_COMM_SELF first, while MPI still works.
static bool check_finalize(void) {
  begin_checks("end of MPI");
  int key;
  int callbacks = 0;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, count_finalize_callback, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, &callbacks);
  MPI_Comm_free_keyval(&key);
  MPI_Finalize();
  EXPECT_EQUAL(callbacks, 1);
  check_tools_end();
  expect_phase(THIS_LINE, true, true);
  return !checks_failed();
}

static int end_early(int status, const char* complaint) {
  if (complaint && here.world_rank == 0) fprintf(stderr, "conformance: %s\n", complaint);
  MPI_Finalize();
  return status;
}

int run_suite(int argc, char** argv) {
  MPI_Comm_rank(MPI_COMM_WORLD, &here.world_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &here.world_size);
  bool started_well = check_after_init();

  Options options;
  if (!parse_options(argc, argv, &options)) return end_early(BAD_USAGE, NULL);
  if (options.help || options.list) {
    if (here.world_rank == 0 && options.help) print_usage();
    if (here.world_rank == 0 && options.list) print_names(&options);
    return end_early(ALL_PASSED, NULL);
  }
  if (here.world_size < 2) return end_early(BAD_USAGE, "needs two or more ranks");

  Tally tally = run_selected_cases(&options);
  if (tally.passed + tally.failed == 0) return end_early(BAD_USAGE, "the selection is empty");
  tally.failed += !started_well + !check_finalize();
  if (here.world_rank == 0) printf("%d passed, %d failed\n", tally.passed, tally.failed);
  return tally.failed ? SOME_FAILED : ALL_PASSED;
}
