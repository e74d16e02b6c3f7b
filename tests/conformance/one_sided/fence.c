// What one epoch puts, the next one can get.
#include "one_sided/windows.h"

TEST(fence, .on = INTRA, .with_data = true) {
  Buffer* exposed = incoming();
  MPI_Win window = expose(exposed);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
  put_all(outgoing(message_to(here.next)), here.next, window);
  put_all(outgoing(contribution()), MPI_PROC_NULL, window);
  MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOPUT, window);
  EXPECT_HOLDS(exposed, message_from(here.previous));

  Buffer* fetched = incoming();
  get_all(fetched, here.next, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  EXPECT_HOLDS(fetched, message_to(here.next));
  free_window(window);
}
