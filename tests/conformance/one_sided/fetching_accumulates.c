// With no flush between them, each accumulate still sees what the one before it left.
#include "one_sided/windows.h"

TEST(fetching_accumulates, .on = INTRA, .with_data = true, .one_basic_type = true) {
  Buffer* fetched = incoming();
  Buffer* replaced = incoming();
  Buffer* fetched_again = incoming();
  Buffer* source = outgoing(contribution());
  Buffer* memory = incoming();
  const MPI_Aint start = displacement_of(memory, 0);
  MPI_Win window = expose(memory);
  MPI_Win_lock_all(0, window);
  MPI_Accumulate(outgoing(message_to(here.next))->data, here.count, here.type, here.next, start,
                 here.count, here.type, MPI_REPLACE, window);
  MPI_Get_accumulate(NULL, 0, MPI_BYTE, fetched->data, here.count, here.type, here.next, start,
                     here.count, here.type, MPI_NO_OP, window);
  MPI_Get_accumulate(source->data, here.count, here.type, replaced->data, here.count, here.type,
                     here.next, start, here.count, here.type, MPI_REPLACE, window);
  MPI_Request request;
  MPI_Rget_accumulate(NULL, 0, MPI_BYTE, fetched_again->data, here.count, here.type, here.next,
                      start, here.count, here.type, MPI_NO_OP, window, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_HOLDS(fetched_again, contribution());
  complete_everywhere(window);
  EXPECT_HOLDS(fetched, message_to(here.next));
  EXPECT_HOLDS(replaced, message_to(here.next));
  EXPECT_HOLDS(memory, contribution_of(here.previous));
  MPI_Win_unlock_all(window);
  free_window(window);
}
