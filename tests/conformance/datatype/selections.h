// A type made of ints is described by the indices that it picks from an array, in order.
#pragma once

#include "driver/suite.h"

// Bounds, counted in ints.
typedef struct {
  int lower_bound;
  int extent;
} Bounds;

#define BOUNDS(lower_bound, extent) ((Bounds){lower_bound, extent})
#define INT_BYTES ((MPI_Aint)sizeof(int))

// Checks the type's size and bounds, and what sending and receiving two elements of it move.
// Commits the type first and frees it afterwards.
#define EXPECT_PICKS(type, bounds, ...) \
  expect_picks(THIS_LINE, type, bounds, INTS_AND_LENGTH(__VA_ARGS__))
void expect_picks(Place place, MPI_Datatype type, Bounds bounds, const int* indices, int length);

// Picks ints 0 and 2, and has an extent of 3.
MPI_Datatype ints_with_a_hole(void);
