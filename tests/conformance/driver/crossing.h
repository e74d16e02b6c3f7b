// Runs the selected tests on their communicators, types and counts.
#pragma once

#include "driver/options.h"

// Cases. One fails if it fails on any rank.
typedef struct {
  int passed;
  int failed;
} Tally;

Tally run_selected_cases(const Options* options);

// Makes an MPI error on the predefined communicators, and on all that stem from them, a failure.
void fail_on_errors(void);
