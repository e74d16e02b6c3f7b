// MPI's account of each type agrees with the suite's.
#include "driver/suite.h"

TEST(size_and_bounds, .on = WORLD_ONLY) {
  for (const Layout* layout = layouts; layout < layouts + layout_count; ++layout) {
    MPI_Datatype type = commit_layout(layout);
    int size;
    MPI_Aint bounds[4];
    MPI_Type_size(type, &size);
    MPI_Type_get_extent(type, &bounds[0], &bounds[1]);
    MPI_Type_get_true_extent(type, &bounds[2], &bounds[3]);
    int actual[] = {size, bounds[0], bounds[1], bounds[2], bounds[3]};
    Run span = layout_span(layout);
    expect_ints(THIS_LINE, layout->name, actual,
                INTS_AND_LENGTH(layout_size(layout), layout->lower_bound, layout->extent,
                                span.offset, span.length));
    free_layout(layout, type);
  }
}
