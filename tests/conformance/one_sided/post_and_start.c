// A put does not land before the target has posted, and has landed when its wait returns.
#include "one_sided/windows.h"

TEST(post_and_start, .on = INTRA, .with_data = true) {
  Buffer* exposed = incoming();
  MPI_Win window = expose(exposed);
  MPI_Group origin = group_of_rank(here.previous);
  MPI_Group target = group_of_rank(here.next);

  fill(exposed, 0, here.count, contribution());
  MPI_Win_post(origin, 0, window);
  MPI_Win_start(target, 0, window);
  put_all(outgoing(message_to(here.next)), here.next, window);
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  EXPECT_HOLDS(exposed, message_from(here.previous));

  Buffer* fetched = incoming();
  MPI_Win_post(origin, MPI_MODE_NOCHECK | MPI_MODE_NOPUT, window);
  await_next();
  MPI_Win_start(target, MPI_MODE_NOCHECK, window);
  get_all(fetched, here.next, window);
  MPI_Win_complete(window);
  EXPECT_HOLDS(fetched, message_to(here.next));
  for (int done = false; !done;) MPI_Win_test(window, &done);

  MPI_Group_free(&origin);
  MPI_Group_free(&target);
  free_window(window);
}
