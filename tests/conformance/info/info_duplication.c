// A duplicate has the keys in the same order, and a life of its own.
#include "info/hints.h"

TEST(info_duplication, .on = WORLD_ONLY) {
  const char* const keys[] = {"one", "two", "three"};
  MPI_Info info;
  MPI_Info copy;
  MPI_Info_create(&info);
  for (int i = 0; i < LENGTH(keys); ++i) MPI_Info_set(info, keys[i], keys[i]);
  MPI_Info_dup(info, &copy);

  for (int i = 0; i < LENGTH(keys); ++i) {
    char key[MPI_MAX_INFO_KEY + 1];
    char copied_key[MPI_MAX_INFO_KEY + 1];
    MPI_Info_get_nthkey(info, i, key);
    MPI_Info_get_nthkey(copy, i, copied_key);
    EXPECT_TEXT(copied_key, key);
    EXPECT_HINT(info, key, key);  // a key that comes twice finds the value changed
    MPI_Info_set(info, key, "seen");
  }
  MPI_Info_free(&info);
  for (int i = 0; i < LENGTH(keys); ++i) EXPECT_HINT(copy, keys[i], keys[i]);
  MPI_Info_free(&copy);
}
