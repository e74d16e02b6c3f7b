// Tests register themselves before main. A test's class is the folder of its file.
#pragma once

#include <stdbool.h>

typedef enum {
  WORLD_ONLY,
  INTRA,  // every intracommunicator
  INTER,
  ANY,
  RING,  // as ANY, but ranks without neighbours sit out, so the test must call no collective
} Suits;

typedef struct Test {
  Suits on;
  bool with_data;       // crossed with the datatypes and counts
  bool one_basic_type;  // but not with types that mix basic types
  bool errors_return;   // runs under MPI_ERRORS_RETURN; otherwise any MPI error is a failure
  bool ends_the_job;    // runs only when --test names it

  const char* name;
  void (*run)(void);
  char class_name[32];
  struct Test* next;
} Test;

// TEST(name, .on = RING, .with_data = true) { body }
#define TEST(test_name, ...)                                                       \
  static void test_##test_name(void);                                              \
  __attribute__((constructor)) static void register_##test_name(void) {            \
    static Test test = {.name = #test_name, .run = test_##test_name, __VA_ARGS__}; \
    register_test(&test, __FILE__);                                                \
  }                                                                                \
  static void test_##test_name(void)

void register_test(Test* test, const char* file);

// The head of the list, which is sorted by class and name.
const Test* first_test(void);

// The part of a source file's path below the suite's folder.
const char* path_in_suite(const char* file);
