#include "driver/expect.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "driver/case.h"
#include "driver/registry.h"

// One fault often fails every check that follows it.
enum { MOST_REPORTS_PER_CASE = 12 };

static const char* checks_title;
static int failed_checks;

void begin_checks(const char* title) {
  checks_title = title;
  failed_checks = 0;
}

bool checks_failed(void) { return failed_checks > 0; }

void fail(Place place, const char* format, ...) {
  if (++failed_checks > MOST_REPORTS_PER_CASE) return;
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  printf("FAILED %s, rank %d: %s (%s:%d)\n", checks_title, here.world_rank, message,
         path_in_suite(place.file), place.line);
  fflush(stdout);
}

void expect_true(Place place, const char* what, bool holds) {
  if (!holds) fail(place, "%s does not hold", what);
}

void expect_equal(Place place, const char* what, long long actual, long long expected) {
  if (actual != expected) fail(place, "%s is %lld, not %lld", what, actual, expected);
}

void expect_text(Place place, const char* what, const char* actual, const char* expected) {
  if (strcmp(actual, expected) != 0) fail(place, "%s is '%s', not '%s'", what, actual, expected);
}

void expect_ints(Place place, const char* what, const int* actual, const int* expected,
                 int length) {
  for (int i = 0; i < length; ++i) {
    if (actual[i] == expected[i]) continue;
    fail(place, "%s[%d] is %d, not %d", what, i, actual[i], expected[i]);
    return;
  }
}

typedef struct {
  char text[MPI_MAX_ERROR_STRING];
} ErrorText;

static ErrorText error_text(int code) {
  ErrorText error = {""};
  int length;
  MPI_Error_string(code, error.text, &length);
  return error;
}

void expect_error(Place place, const char* what, int code, int expected_class) {
  int actual_class = UNSET;
  MPI_Error_class(code, &actual_class);
  if (actual_class == expected_class) return;
  fail(place, "%s gives class %d (%s), not %d (%s)", what, actual_class, error_text(code).text,
       expected_class, error_text(expected_class).text);
}

void expect_status(Place place, MPI_Status* status, int source, int tag) {
  int count = UNSET;
  MPI_Get_count(status, here.type, &count);
  expect_equal(place, "the status's source", status->MPI_SOURCE, source);
  expect_equal(place, "the status's tag", status->MPI_TAG, tag);
  expect_equal(place, "the status's count", count, here.count);
}

void fail_on_mpi_error(int code) { FAIL("a call failed: %s", error_text(code).text); }
