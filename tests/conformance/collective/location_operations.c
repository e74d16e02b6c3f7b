// MPI_MINLOC and MPI_MAXLOC on each pair type. Of equal values, the lowest index wins.
#include "driver/suite.h"

#define EXPECT_LOCATIONS(Value, Index, type)                                   \
  do {                                                                         \
    struct {                                                                   \
      Value value;                                                             \
      Index index;                                                             \
    } own[2] = {{-here.rank, here.rank}, {7, here.size - here.rank}}, best[2]; \
    MPI_Allreduce(own, best, 2, type, MPI_MINLOC, here.comm);                  \
    EXPECT(best[0].value == 1 - here.size && best[0].index == here.size - 1);  \
    EXPECT(best[1].value == 7 && best[1].index == 1);                          \
    MPI_Allreduce(own, best, 2, type, MPI_MAXLOC, here.comm);                  \
    EXPECT(best[0].value == 0 && best[0].index == 0);                          \
    EXPECT(best[1].value == 7 && best[1].index == 1);                          \
  } while (0)

TEST(location_operations, .on = INTRA) {
  EXPECT_LOCATIONS(short, int, MPI_SHORT_INT);
  EXPECT_LOCATIONS(int, int, MPI_2INT);
  EXPECT_LOCATIONS(long, int, MPI_LONG_INT);
  EXPECT_LOCATIONS(float, int, MPI_FLOAT_INT);
  EXPECT_LOCATIONS(double, int, MPI_DOUBLE_INT);
  EXPECT_LOCATIONS(long double, int, MPI_LONG_DOUBLE_INT);
  EXPECT_LOCATIONS(MPI_Fint, MPI_Fint, MPI_2INTEGER);
  EXPECT_LOCATIONS(float, float, MPI_2REAL);
  EXPECT_LOCATIONS(double, double, MPI_2DOUBLE_PRECISION);
}
