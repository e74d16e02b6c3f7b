// The command line: which cases to run.
#pragma once

#include <stdbool.h>

#include "driver/registry.h"

typedef enum { BY_CLASS, BY_TEST, BY_COMMUNICATOR, BY_TYPE, BY_COUNT, AXES } Axis;

typedef struct {
  const char* chosen[AXES];  // names between commas, or NULL for all
  const char* skipped;
  bool pairwise;
  bool verbose;
  bool list;
  bool help;
} Options;

// Returns false for bad usage, which rank 0 explains.
bool parse_options(int argc, char** argv, Options* options);

bool is_selected(const Options* options, Axis axis, const char* name);
bool is_test_selected(const Options* options, const Test* test);

void print_usage(void);
void print_names(const Options* options);
