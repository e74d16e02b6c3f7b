// Checks. One that fails is reported and the test goes on, so that the ranks stay in step.
#pragma once

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char* file;
  int line;
} Place;

#define THIS_LINE ((Place){__FILE__, __LINE__})

// A value that no call under test gives.
enum { UNSET = -4711 };

// A list of ints in place, and the same followed by its length.
#define INTS(...) ((int[]){__VA_ARGS__})
#define INTS_AND_LENGTH(...) INTS(__VA_ARGS__), (int)(sizeof INTS(__VA_ARGS__) / sizeof(int))
#define AINTS(...) ((MPI_Aint[]){__VA_ARGS__})

#define FAIL(...) fail(THIS_LINE, __VA_ARGS__)
#define EXPECT(condition) expect_true(THIS_LINE, #condition, condition)
#define EXPECT_EQUAL(actual, expected) expect_equal(THIS_LINE, #actual, actual, expected)
#define EXPECT_TEXT(actual, expected) expect_text(THIS_LINE, #actual, actual, expected)
#define EXPECT_INTS(actual, ...) \
  expect_ints(THIS_LINE, #actual, actual, INTS_AND_LENGTH(__VA_ARGS__))
#define EXPECT_ARRAY(actual, expected, length) \
  expect_ints(THIS_LINE, #actual, actual, expected, length)
#define EXPECT_ERROR(error_class, call) expect_error(THIS_LINE, #call, call, error_class)

// For mistakes that more than one of the standard's classes would fit.
#define EXPECT_FAILS(call) expect_true(THIS_LINE, "that " #call " fails", (call) != MPI_SUCCESS)

// The status tells of the case's count and type, from this source with this tag.
#define EXPECT_STATUS(status, source, tag) expect_status(THIS_LINE, &(status), source, tag)

// Calls a function whose last parameter is its result: EXPECT_GIVES(3, MPI_Group_size, group).
#define EXPECT_GIVES(expected, function, ...) EXPECT_GIVES_AS(int, expected, function, __VA_ARGS__)
#define EXPECT_GIVES_AS(Type, expected, function, ...)                       \
  do {                                                                       \
    Type given = (Type)UNSET;                                                \
    function(__VA_ARGS__, &given);                                           \
    expect_equal(THIS_LINE, #function "(" #__VA_ARGS__ ")", (intptr_t)given, \
                 (intptr_t)(expected));                                      \
  } while (0)

__attribute__((format(printf, 2, 3))) void fail(Place place, const char* format, ...);
void expect_true(Place place, const char* what, bool holds);
void expect_equal(Place place, const char* what, long long actual, long long expected);
void expect_text(Place place, const char* what, const char* actual, const char* expected);
void expect_ints(Place place, const char* what, const int* actual, const int* expected, int length);
void expect_error(Place place, const char* what, int code, int expected_class);
void expect_status(Place place, MPI_Status* status, int source, int tag);

// What the driver's error handlers do.
void fail_on_mpi_error(int code);

// For the driver: failures from now on carry this title.
void begin_checks(const char* title);
bool checks_failed(void);
