#include "datatype/selections.h"

TEST(type_names, .on = WORLD_ONLY) {
  MPI_Datatype type = ints_with_a_hole();
  char name[MPI_MAX_OBJECT_NAME] = "stale";
  EXPECT_GIVES(0, MPI_Type_get_name, type, name);
  EXPECT_TEXT(name, "");
  MPI_Type_set_name(type, " two ints");
  EXPECT_GIVES(9, MPI_Type_get_name, type, name);
  EXPECT_TEXT(name, " two ints");
  MPI_Type_free(&type);
}
