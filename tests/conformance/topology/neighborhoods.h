// The neighbourhood collectives, on a topology that a test describes.
#pragma once

#include "driver/suite.h"

enum { MOST_NEIGHBORS = 6 };

typedef struct {
  MPI_Comm comm;
  int in_degree;
  int out_degree;
  int sources[MOST_NEIGHBORS];
  int origins[MOST_NEIGHBORS];  // which of its blocks each source sends along this edge
} Neighborhood;

// Checks one of the five collectives, which the cases take in turns, and frees the communicator.
void exchange_in(Neighborhood neighborhood);
