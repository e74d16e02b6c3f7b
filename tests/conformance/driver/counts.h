// The counts that tests are crossed with: tiny ones, and those on both sides of usual eager limits.
#pragma once

#include "driver/layouts.h"

typedef struct {
  const char* name;
  int bytes;     // as many elements as fit in this
  int elements;  // and this many more
} Count;

extern const Count count_choices[];
extern const int count_choice_count;

int count_elements(const Count* count, const Layout* layout);
