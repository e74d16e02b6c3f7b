// The clock never goes back, and moves even for a rank that does nothing but read it.
#include "driver/suite.h"

TEST(clock, .on = WORLD_ONLY) {
  double tick = MPI_Wtick();
  EXPECT(tick > 0 && tick <= 1e-2);
  double start = MPI_Wtime();
  for (double latest = start; latest < start + 1e-4;) {
    double now = MPI_Wtime();
    EXPECT(now >= latest);
    latest = now;
  }
}
