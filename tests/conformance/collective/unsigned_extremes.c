// Unsigned values with the top bit set are large, not negative.
#include <stdint.h>

#include "driver/suite.h"

#define EXPECT_UNSIGNED_ORDER(Type, type)                       \
  do {                                                          \
    Type own = here.rank == 0 ? (Type)(-1) : 1;                 \
    Type extreme = 0;                                           \
    MPI_Allreduce(&own, &extreme, 1, type, MPI_MAX, here.comm); \
    EXPECT(extreme == (Type)(-1));                              \
    MPI_Allreduce(&own, &extreme, 1, type, MPI_MIN, here.comm); \
    EXPECT(extreme == 1);                                       \
  } while (0)

TEST(unsigned_extremes, .on = WORLD_ONLY) {
  EXPECT_UNSIGNED_ORDER(unsigned char, MPI_UNSIGNED_CHAR);
  EXPECT_UNSIGNED_ORDER(unsigned short, MPI_UNSIGNED_SHORT);
  EXPECT_UNSIGNED_ORDER(unsigned, MPI_UNSIGNED);
  EXPECT_UNSIGNED_ORDER(unsigned long, MPI_UNSIGNED_LONG);
  EXPECT_UNSIGNED_ORDER(uint64_t, MPI_UINT64_T);
}
