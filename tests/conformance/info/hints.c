#include "info/hints.h"

#include <string.h>

void expect_hint(Place place, MPI_Info info, const char* key, const char* expected) {
  char value[MPI_MAX_INFO_VAL + 1] = "untouched";
  int length = UNSET;
  int found[2] = {UNSET, UNSET};
  MPI_Info_get(info, key, MPI_MAX_INFO_VAL, value, &found[0]);
  MPI_Info_get_valuelen(info, key, &length, &found[1]);
  expect_ints(place, "being found", found, INTS_AND_LENGTH(expected != NULL, expected != NULL));
  expect_text(place, key, value, expected ? expected : "untouched");
  expect_equal(place, "the length", length, expected ? (int)strlen(expected) : UNSET);
}
