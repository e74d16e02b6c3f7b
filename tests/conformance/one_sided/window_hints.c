#include "one_sided/windows.h"

static void expect_window_hint(MPI_Win window, const char* key, const char* expected) {
  MPI_Info used;
  char value[MPI_MAX_INFO_VAL + 1] = "";
  int is_set;
  MPI_Win_get_info(window, &used);
  MPI_Info_get(used, key, MPI_MAX_INFO_VAL, value, &is_set);
  EXPECT_TEXT(value, expected);
  MPI_Info_free(&used);
}

TEST(window_hints, .on = WORLD_ONLY) {
  MPI_Win window = create_window(NULL, 0, 1);
  expect_window_hint(window, "accumulate_ordering", "rar,raw,war,waw");
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "accumulate_ordering", "rar,waw");
  MPI_Info_set(hints, "no_such_hint", "true");
  MPI_Win_set_info(window, hints);
  MPI_Info_free(&hints);
  expect_window_hint(window, "accumulate_ordering", "rar,waw");
  expect_window_hint(window, "no_locks", "false");
  expect_window_hint(window, "no_such_hint", "");
  free_window(window);
}
