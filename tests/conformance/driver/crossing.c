#include "driver/crossing.h"

#include <stdio.h>

#include "driver/communicators.h"
#include "driver/counts.h"
#include "driver/folder.h"
#include "driver/suite.h"

typedef struct {
  const Options* options;
  MPI_Comm verdicts;  // the driver's own, so that no test can receive its messages
  Tally tally;

  const Test* test;
  const CommunicatorKind* kind;
  Communicator communicator;
  int turn;   // this communicator's place among those that the test runs on
  int turns;  // and their number
} Crossing;

static void on_communicator_error(MPI_Comm* comm, int* code, ...) {
  (void)comm;
  fail_on_mpi_error(*code);
}

static void handle_errors_by(MPI_Errhandler handler) {
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
}

void fail_on_errors(void) {
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(on_communicator_error, &handler);
  handle_errors_by(handler);
  MPI_Errhandler_free(&handler);
}

static void run_case(Crossing* crossing, const char* data) {
  const Test* test = crossing->test;
  static char title[200];
  snprintf(title, sizeof title, "%s/%s, communicator %s%s", test->class_name, test->name,
           crossing->kind->name, data);
  if (crossing->options->verbose && here.world_rank == 0) {
    puts(title);
    fflush(stdout);
  }

  begin_checks(title);
  enter_communicator(&crossing->communicator);
  if (test->on != RING || here.next != MPI_PROC_NULL) test->run();
  retire_buffers();
  release_scratch();

  int failed_here = checks_failed();
  int failed = true;
  MPI_Allreduce(&failed_here, &failed, 1, MPI_INT, MPI_MAX, crossing->verdicts);
  ++*(failed || failed_here ? &crossing->tally.failed : &crossing->tally.passed);
}

// Tests without data get one int, and a variant for each communicator.
static void run_without_data(Crossing* crossing) {
  here.layout = layouts;
  while (here.layout->predefined != MPI_INT) ++here.layout;
  here.type = MPI_INT;
  here.count = 1;
  here.variant = (int)(crossing->kind - communicator_kinds);
  run_case(crossing, "");
}

static void cross_with_counts(Crossing* crossing, int type_index) {
  for (int i = 0; i < count_choice_count; ++i) {
    if (!is_selected(crossing->options, BY_COUNT, count_choices[i].name)) continue;
    // A Latin square. It has every pair as long as communicators do not outnumber types or counts.
    bool is_its_turn = (type_index + i) % crossing->turns == crossing->turn;
    if (crossing->options->pairwise && !is_its_turn) continue;
    here.count = count_elements(&count_choices[i], here.layout);
    here.variant = type_index * count_choice_count + i;
    char data[100];
    snprintf(data, sizeof data, ", type %s, count %s (%d)", here.layout->name,
             count_choices[i].name, here.count);
    run_case(crossing, data);
  }
}

static void cross_with_types(Crossing* crossing) {
  for (int i = 0; i < layout_count; ++i) {
    if (!is_selected(crossing->options, BY_TYPE, layouts[i].name)) continue;
    if (crossing->test->one_basic_type && layouts[i].made_of == MPI_DATATYPE_NULL) continue;
    here.layout = &layouts[i];
    here.type = commit_layout(here.layout);
    cross_with_counts(crossing, i);
    free_layout(here.layout, here.type);
  }
}

static void cross_with_communicators(Crossing* crossing) {
  const CommunicatorKind* kinds[communicator_kind_count];
  crossing->turns = 0;
  for (int i = 0; i < communicator_kind_count; ++i) {
    const CommunicatorKind* kind = &communicator_kinds[i];
    if (kind_suits(kind, crossing->test->on) &&
        is_selected(crossing->options, BY_COMMUNICATOR, kind->name)) {
      kinds[crossing->turns++] = kind;
    }
  }
  for (crossing->turn = 0; crossing->turn < crossing->turns; ++crossing->turn) {
    if (crossing->test->errors_return) handle_errors_by(MPI_ERRORS_RETURN);
    crossing->kind = kinds[crossing->turn];
    crossing->communicator = crossing->kind->create();
    if (crossing->test->with_data) {
      cross_with_types(crossing);
    } else {
      run_without_data(crossing);
    }
    free_communicator(&crossing->communicator);
    fail_on_errors();
  }
}

Tally run_selected_cases(const Options* options) {
  Crossing crossing = {.options = options};
  MPI_Comm_dup(MPI_COMM_WORLD, &crossing.verdicts);
  fail_on_errors();
  create_noise();
  create_folder();
  for (crossing.test = first_test(); crossing.test; crossing.test = crossing.test->next) {
    if (is_test_selected(options, crossing.test)) cross_with_communicators(&crossing);
  }
  remove_folder();
  free_noise();
  MPI_Comm_free(&crossing.verdicts);
  return crossing.tally;
}
