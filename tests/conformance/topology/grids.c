#include "topology/grids.h"

Grid create_grid(void) {
  Grid grid = {.columns = here.size % 3 == 0 ? 3 : 2 - here.size % 2};
  grid.rows = here.size / grid.columns;
  grid.row = here.rank / grid.columns;
  grid.column = here.rank % grid.columns;
  MPI_Cart_create(here.comm, 2, INTS(grid.rows, grid.columns), INTS(true, false), false,
                  &grid.comm);
  return grid;
}
