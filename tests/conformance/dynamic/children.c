#include "dynamic/children.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { REPORT_INTS = sizeof(ChildReport) / sizeof(int) };

char* own_program(void) {
  char* path = scratch(PATH_MAX);
  EXPECT(readlink("/proc/self/exe", path, PATH_MAX - 1) > 0);
  return path;
}

// Returns the number of ranks that took part, and this one's rank among them.
static int count_merged(MPI_Comm inter, bool is_child, int* rank) {
  MPI_Comm merged;
  int total = UNSET;
  MPI_Intercomm_merge(inter, is_child, &merged);
  MPI_Comm_rank(merged, rank);
  MPI_Allreduce(INTS(1), &total, 1, MPI_INT, MPI_SUM, merged);
  MPI_Comm_free(&merged);
  return total;
}

int live_as_child(MPI_Comm parent, int argc, char** argv) {
  ChildReport report = {.application = UNSET, .argument = argc == 2 ? atoi(argv[1]) : UNSET};
  MPI_Comm_rank(MPI_COMM_WORLD, &report.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &report.size);
  MPI_Comm_remote_size(parent, &report.parents);
  int* application;
  int is_set;
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &application, &is_set);
  if (is_set) report.application = *application;
  MPI_Allgather(&report, REPORT_INTS, MPI_INT, NULL, 0, MPI_INT, parent);

  begin_checks("spawned rank");
  here.world_rank = report.rank;
  int rank;
  EXPECT_EQUAL(count_merged(parent, true, &rank), report.parents + report.size);
  EXPECT_EQUAL(rank, report.parents + report.rank);
  MPI_Comm_disconnect(&parent);
  MPI_Comm_get_parent(&parent);
  EXPECT(parent == MPI_COMM_NULL);
  return checks_failed();
}

void meet_children(MPI_Comm children, const ChildReport* expected, int count) {
  EXPECT_GIVES(count, MPI_Comm_remote_size, children);
  EXPECT_GIVES(here.rank, MPI_Comm_rank, children);
  int* reports = scratch(count * sizeof(ChildReport));
  MPI_Allgather(NULL, 0, MPI_INT, reports, REPORT_INTS, MPI_INT, children);
  EXPECT_ARRAY(reports, (const int*)expected, count * REPORT_INTS);

  int rank;
  EXPECT_EQUAL(count_merged(children, false, &rank), here.size + count);
  EXPECT_EQUAL(rank, here.rank);
  MPI_Comm_disconnect(&children);
  EXPECT(children == MPI_COMM_NULL);
}
