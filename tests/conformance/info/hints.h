#pragma once

#include "driver/suite.h"

// A null value stands for no such key.
#define EXPECT_HINT(info, key, value) expect_hint(THIS_LINE, info, key, value)
void expect_hint(Place place, MPI_Info info, const char* key, const char* expected);
