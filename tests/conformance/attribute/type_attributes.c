#include "attribute/callbacks.h"

static int copy_on_type(MPI_Datatype type, int key, void* log, void* value, void* copy, int* keep) {
  EXPECT(type == MPI_INT && key != MPI_KEYVAL_INVALID);
  return log_copy(log, value, copy, keep);
}

static int delete_on_type(MPI_Datatype type, int key, void* value, void* log) {
  EXPECT(type != MPI_DATATYPE_NULL && key != MPI_KEYVAL_INVALID);
  return log_deletion(log, value);
}

TEST(type_attributes, .on = WORLD_ONLY) {
  char values[] = "ab";
  CallbackLog log = {0};
  int keys[3];
  MPI_Type_create_keyval(copy_on_type, delete_on_type, &keys[0], &log);
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN, &keys[1], NULL);
  MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &keys[2], NULL);
  for (int i = 0; i < LENGTH(keys); ++i) MPI_Type_set_attr(MPI_INT, keys[i], values);

  MPI_Datatype copy;
  MPI_Type_dup(MPI_INT, &copy);
  EXPECT_ATTRIBUTE(&values[1], MPI_Type_get_attr, copy, keys[0]);
  EXPECT_ATTRIBUTE(&values[0], MPI_Type_get_attr, copy, keys[1]);
  EXPECT_ATTRIBUTE(NULL, MPI_Type_get_attr, copy, keys[2]);
  MPI_Type_free(&copy);
  EXPECT(log.deletions == 1 && log.last_deleted == &values[1]);

  for (int i = 0; i < LENGTH(keys); ++i) {
    MPI_Type_delete_attr(MPI_INT, keys[i]);
    EXPECT_ATTRIBUTE(NULL, MPI_Type_get_attr, MPI_INT, keys[i]);
    MPI_Type_free_keyval(&keys[i]);
    EXPECT_EQUAL(keys[i], MPI_KEYVAL_INVALID);
  }
  EXPECT(log.deletions == 2 && log.last_deleted == &values[0]);
}
