// external32 is big-endian, without padding, and has sizes of its own.
#include <string.h>

#include "driver/suite.h"

static void expect_external(Place place, const void* value, size_t size, MPI_Datatype type,
                            const char* bytes, MPI_Aint length) {
  MPI_Aint needed = UNSET;
  MPI_Pack_external_size("external32", 1, type, &needed);
  expect_equal(place, "the external size", needed, length);

  char packed[32] = "";
  MPI_Aint position = 1;
  MPI_Pack_external("external32", value, 1, type, packed, sizeof packed, &position);
  expect_equal(place, "the position after packing", position, 1 + length);
  expect_true(place, "being packed right", memcmp(packed + 1, bytes, length) == 0);

  void* unpacked = scratch(size);
  position = 0;
  MPI_Unpack_external("external32", bytes, length, &position, unpacked, 1, type);
  expect_equal(place, "the position after unpacking", position, length);
  expect_true(place, "being unpacked right", memcmp(unpacked, value, size) == 0);
}

#define EXPECT_EXTERNAL(value, type, bytes) \
  expect_external(THIS_LINE, &(value), sizeof(value), type, bytes, sizeof(bytes) - 1)

TEST(external32, .on = WORLD_ONLY) {
  EXPECT_EXTERNAL((short){0x0102}, MPI_SHORT, "\x01\x02");
  EXPECT_EXTERNAL((int){-2}, MPI_INT, "\xff\xff\xff\xfe");
  EXPECT_EXTERNAL((long){-3}, MPI_LONG, "\xff\xff\xff\xfd");
  EXPECT_EXTERNAL((float){1.5F}, MPI_FLOAT, "\x3f\xc0\0\0");
  EXPECT_EXTERNAL((double){-2.5}, MPI_DOUBLE, "\xc0\x04\0\0\0\0\0\0");

  MPI_Datatype type;
  MPI_Type_vector(2, 1, 2, MPI_INT, &type);
  MPI_Type_commit(&type);
  EXPECT_EXTERNAL(INTS(1, 0, 0x0203), type, "\0\0\0\x01\0\0\x02\x03");
  MPI_Type_free(&type);
}
