#include "driver/suite.h"

TEST(user_errors, .on = WORLD_ONLY) {
  int error_class;
  int codes[2];
  MPI_Add_error_class(&error_class);
  MPI_Add_error_code(error_class, &codes[0]);
  MPI_Add_error_code(error_class, &codes[1]);
  EXPECT(error_class > MPI_ERR_LASTCODE && codes[0] != codes[1]);
  EXPECT_GIVES(error_class, MPI_Error_class, error_class);
  EXPECT_GIVES(error_class, MPI_Error_class, codes[1]);
  int* last_used;
  EXPECT_GIVES(true, MPI_Comm_get_attr, MPI_COMM_WORLD, MPI_LASTUSEDCODE, &last_used);
  EXPECT(*last_used >= error_class);

  char text[MPI_MAX_ERROR_STRING];
  MPI_Add_error_string(codes[0], "first wording");
  MPI_Add_error_string(codes[0], "out of tea");
  EXPECT_GIVES(10, MPI_Error_string, codes[0], text);
  EXPECT_TEXT(text, "out of tea");
  EXPECT_GIVES(0, MPI_Error_string, codes[1], text);
}
