// What an int cannot hold is MPI_UNDEFINED, and the calls that end in _x give it.
#include "driver/suite.h"

TEST(large_counts, .on = WORLD_ONLY) {
  const int many = 1 << 20;
  const MPI_Count shorts = (MPI_Count)many * many;
  MPI_Datatype row;
  MPI_Datatype plane;
  MPI_Datatype type;
  MPI_Type_contiguous(many, MPI_SHORT, &row);
  MPI_Type_contiguous(many, row, &plane);
  MPI_Type_create_resized(plane, -shorts, 5 * shorts, &type);
  MPI_Type_commit(&type);

  EXPECT_GIVES(MPI_UNDEFINED, MPI_Type_size, type);
  EXPECT_GIVES_AS(MPI_Count, 2 * shorts, MPI_Type_size_x, type);
  MPI_Count lower_bound;
  EXPECT_GIVES_AS(MPI_Count, 5 * shorts, MPI_Type_get_extent_x, type, &lower_bound);
  EXPECT_EQUAL(lower_bound, -shorts);
  EXPECT_GIVES_AS(MPI_Count, 2 * shorts, MPI_Type_get_true_extent_x, type, &lower_bound);
  EXPECT_EQUAL(lower_bound, 0);

  MPI_Status status = {0};
  MPI_Status_set_elements_x(&status, MPI_SHORT, 3 * shorts);
  EXPECT_GIVES(3, MPI_Get_count, &status, type);
  EXPECT_GIVES(MPI_UNDEFINED, MPI_Get_count, &status, MPI_SHORT);
  EXPECT_GIVES(MPI_UNDEFINED, MPI_Get_elements, &status, type);
  EXPECT_GIVES_AS(MPI_Count, 3 * shorts, MPI_Get_elements_x, &status, type);
  MPI_Type_free(&type);
  MPI_Type_free(&plane);
  MPI_Type_free(&row);
}
