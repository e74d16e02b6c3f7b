// Spawned ranks run this same program. Each reports to its parents and leaves.
#pragma once

#include "driver/suite.h"

typedef struct {
  int rank;
  int size;
  int parents;
  int application;  // MPI_APPNUM
  int argument;     // its one argument, a number, or UNSET if it has none
} ChildReport;

// The path of this program.
char* own_program(void);

// All that a spawned rank does between MPI_Init and MPI_Finalize. Returns its exit status.
int live_as_child(MPI_Comm parent, int argc, char** argv);

// The parents' side of that: checks the reports, merges with the children, and disconnects.
void meet_children(MPI_Comm children, const ChildReport* expected, int count);
