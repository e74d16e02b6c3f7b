// Predefined operations on real, complex and Boolean types, with values that round nowhere.
#include <complex.h>

#include "driver/suite.h"

// Rank 0 gives `first`, rank 1 `second`, and the others `neutral`.
#define EXPECT_REDUCES(Type, type, op, first, second, neutral, expected)                      \
  do {                                                                                        \
    const Type operands[] = {first, second, neutral};                                         \
    Type result = 0;                                                                          \
    MPI_Allreduce(&operands[here.rank < 2 ? here.rank : 2], &result, 1, type, op, here.comm); \
    expect_true(THIS_LINE, #op " on " #type, result == (expected));                           \
  } while (0)

#define EXPECT_REAL_OPERATIONS(Type, type)                 \
  EXPECT_REDUCES(Type, type, MPI_SUM, 1.5, -4, 0, -2.5);   \
  EXPECT_REDUCES(Type, type, MPI_PROD, 1.5, -4, 1, -6);    \
  EXPECT_REDUCES(Type, type, MPI_MAX, -1.5, -4, -9, -1.5); \
  EXPECT_REDUCES(Type, type, MPI_MIN, 1.5, -4, 0, -4)

#define EXPECT_COMPLEX_OPERATIONS(Type, type)                      \
  EXPECT_REDUCES(Type, type, MPI_SUM, 1 + 2 * I, 3 - I, 0, 4 + I); \
  EXPECT_REDUCES(Type, type, MPI_PROD, 1 + 2 * I, 3 - I, 1, 5 + 5 * I)

TEST(floating_operations, .on = WORLD_ONLY) {
  EXPECT_REAL_OPERATIONS(float, MPI_FLOAT);
  EXPECT_REAL_OPERATIONS(double, MPI_DOUBLE);
  EXPECT_REAL_OPERATIONS(long double, MPI_LONG_DOUBLE);
  EXPECT_REAL_OPERATIONS(float, MPI_REAL);
  EXPECT_REAL_OPERATIONS(double, MPI_DOUBLE_PRECISION);
  EXPECT_COMPLEX_OPERATIONS(float complex, MPI_C_FLOAT_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(double complex, MPI_C_DOUBLE_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(long double complex, MPI_C_LONG_DOUBLE_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(float complex, MPI_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(double complex, MPI_DOUBLE_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(float complex, MPI_CXX_FLOAT_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(double complex, MPI_CXX_DOUBLE_COMPLEX);
  EXPECT_COMPLEX_OPERATIONS(long double complex, MPI_CXX_LONG_DOUBLE_COMPLEX);
  EXPECT_REDUCES(bool, MPI_CXX_BOOL, MPI_LOR, false, true, false, true);
  EXPECT_REDUCES(bool, MPI_C_BOOL, MPI_LAND, true, false, true, false);
  EXPECT_REDUCES(bool, MPI_C_BOOL, MPI_LOR, false, true, false, true);
  EXPECT_REDUCES(bool, MPI_C_BOOL, MPI_LXOR, true, true, false, false);
}
