// What attribute callbacks do, whatever they are attached to. Values are pointers into a string.
#pragma once

#include "driver/suite.h"

// The extra state of a key.
typedef struct {
  int copies;
  int deletions;
  void* last_deleted;
} CallbackLog;

// The copy points one character further.
int log_copy(void* log, void* value, void* copy, int* keep);
int log_deletion(void* log, void* value);

// `get` is MPI_Comm_get_attr or its like. A null value stands for no attribute.
#define EXPECT_ATTRIBUTE(expected, get, object, key)                \
  do {                                                              \
    void* attribute = NULL;                                         \
    EXPECT_GIVES((expected) != NULL, get, object, key, &attribute); \
    EXPECT(attribute == (expected));                                \
  } while (0)
