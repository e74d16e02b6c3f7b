// The life of an attribute, through today's calls and through MPI-1's.
#include "attribute/callbacks.h"

typedef struct {
  int (*create_key)(MPI_Comm_copy_attr_function*, MPI_Comm_delete_attr_function*, int*, void*);
  int (*free_key)(int*);
  int (*set)(MPI_Comm, int, void*);
  int (*get)(MPI_Comm, int, void*, int*);
  int (*remove)(MPI_Comm, int);
} AttributeCalls;

static int copy_on_comm(MPI_Comm comm, int key, void* log, void* value, void* copy, int* keep) {
  EXPECT(comm == here.comm && key != MPI_KEYVAL_INVALID);
  return log_copy(log, value, copy, keep);
}

static int delete_on_comm(MPI_Comm comm, int key, void* value, void* log) {
  EXPECT(comm != MPI_COMM_NULL && key != MPI_KEYVAL_INVALID);
  return log_deletion(log, value);
}

static void live_through_attribute(AttributeCalls calls) {
  char values[] = "abcd";
  CallbackLog log = {0};
  int key;
  calls.create_key(copy_on_comm, delete_on_comm, &key, &log);
  EXPECT_ATTRIBUTE(NULL, calls.get, here.comm, key);
  calls.set(here.comm, key, &values[0]);
  calls.set(here.comm, key, &values[2]);
  EXPECT(log.deletions == 1 && log.last_deleted == &values[0]);

  MPI_Comm copy;
  MPI_Comm_dup(here.comm, &copy);
  EXPECT_EQUAL(log.copies, 1);
  EXPECT_ATTRIBUTE(&values[2], calls.get, here.comm, key);
  EXPECT_ATTRIBUTE(&values[3], calls.get, copy, key);

  calls.remove(here.comm, key);
  EXPECT(log.deletions == 2 && log.last_deleted == &values[2]);
  EXPECT_ATTRIBUTE(NULL, calls.get, here.comm, key);

  // A freed key lives on while it has attributes.
  calls.free_key(&key);
  EXPECT_EQUAL(key, MPI_KEYVAL_INVALID);
  MPI_Comm_free(&copy);
  EXPECT(log.deletions == 3 && log.last_deleted == &values[3]);
}

TEST(communicator_attributes, .on = ANY) {
  live_through_attribute((AttributeCalls){MPI_Comm_create_keyval, MPI_Comm_free_keyval,
                                          MPI_Comm_set_attr, MPI_Comm_get_attr,
                                          MPI_Comm_delete_attr});
  live_through_attribute((AttributeCalls){MPI_Keyval_create, MPI_Keyval_free, MPI_Attr_put,
                                          MPI_Attr_get, MPI_Attr_delete});
}
