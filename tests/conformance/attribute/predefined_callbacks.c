// Only duplication copies attributes, and only those whose key says so.
#include "attribute/callbacks.h"

TEST(predefined_callbacks, .on = ANY) {
  char value[] = "a";
  int keys[4];
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &keys[0], NULL);
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keys[1], NULL);
  MPI_Keyval_create(MPI_NULL_COPY_FN, MPI_NULL_DELETE_FN, &keys[2], NULL);
  MPI_Keyval_create(MPI_DUP_FN, MPI_NULL_DELETE_FN, &keys[3], NULL);
  for (int i = 0; i < LENGTH(keys); ++i) MPI_Comm_set_attr(here.comm, keys[i], value);

  MPI_Comm copy;
  MPI_Comm split;
  MPI_Comm_dup(here.comm, &copy);
  MPI_Comm_split(here.comm, 0, 0, &split);
  for (int i = 0; i < LENGTH(keys); ++i) {
    EXPECT_ATTRIBUTE(i % 2 ? value : NULL, MPI_Comm_get_attr, copy, keys[i]);
    EXPECT_ATTRIBUTE(NULL, MPI_Comm_get_attr, split, keys[i]);
    MPI_Comm_delete_attr(here.comm, keys[i]);
    MPI_Comm_free_keyval(&keys[i]);
  }
  MPI_Comm_free(&copy);
  MPI_Comm_free(&split);
}
