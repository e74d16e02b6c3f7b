// Unlocking completes a transfer at both ends, with no call on the window at the target.
#include "one_sided/windows.h"

TEST(locks, .on = INTRA, .with_data = true) {
  Buffer* exposed = incoming();
  MPI_Win window = expose(exposed);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, here.next, 0, window);
  put_all(outgoing(message_to(here.next)), here.next, window);
  MPI_Win_unlock(here.next, window);

  Buffer* fetched = incoming();
  MPI_Win_lock(MPI_LOCK_SHARED, here.next, 0, window);
  get_all(fetched, here.next, window);
  MPI_Win_unlock(here.next, window);
  EXPECT_HOLDS(fetched, message_to(here.next));

  MPI_Barrier(here.comm);
  MPI_Win_lock(MPI_LOCK_SHARED, here.rank, MPI_MODE_NOCHECK, window);
  EXPECT_HOLDS(exposed, message_from(here.previous));
  MPI_Win_unlock(here.rank, window);
  free_window(window);
}
