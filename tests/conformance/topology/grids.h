#pragma once

#include "driver/suite.h"

// The case's ranks in rows, which wrap around, and columns, which do not.
typedef struct {
  MPI_Comm comm;
  int rows;
  int columns;
  int row;
  int column;
} Grid;

Grid create_grid(void);
