// The life of a run, shared by the suite's programs.
#pragma once

// Call it before MPI is initialized.
void check_before_init(void);

// Runs what the arguments select, finalizes MPI, and returns the exit status:
// 0 if all passed, 1 if not, 2 for bad usage.
int run_suite(int argc, char** argv);
