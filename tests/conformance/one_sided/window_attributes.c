#include "attribute/callbacks.h"
#include "one_sided/windows.h"

static int delete_on_window(MPI_Win window, int key, void* value, void* log) {
  EXPECT(window != MPI_WIN_NULL && key != MPI_KEYVAL_INVALID);
  return log_deletion(log, value);
}

TEST(window_attributes, .on = WORLD_ONLY) {
  char values[] = "ab";
  CallbackLog log = {0};
  int key;
  MPI_Win window = create_window(NULL, 0, 1);
  MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, delete_on_window, &key, &log);
  MPI_Win_set_attr(window, key, &values[0]);
  EXPECT_ATTRIBUTE(&values[0], MPI_Win_get_attr, window, key);
  MPI_Win_delete_attr(window, key);
  EXPECT_ATTRIBUTE(NULL, MPI_Win_get_attr, window, key);
  EXPECT(log.deletions == 1 && log.last_deleted == &values[0]);

  MPI_Win_set_attr(window, key, &values[1]);
  MPI_Win_free_keyval(&key);
  EXPECT_EQUAL(key, MPI_KEYVAL_INVALID);
  free_window(window);
  EXPECT(log.deletions == 2 && log.last_deleted == &values[1]);
}
