// A request's completion frees the origin's buffer, within an epoch that stays open.
#include "one_sided/windows.h"

TEST(access_requests, .on = INTRA, .with_data = true) {
  Buffer* exposed = incoming();
  Buffer* fetched = incoming();
  const MPI_Aint start = displacement_of(exposed, 0);
  MPI_Win window = expose(exposed);
  MPI_Request request;
  MPI_Win_lock(MPI_LOCK_SHARED, here.next, 0, window);
  MPI_Rput(outgoing(message_to(here.next))->data, here.count, here.type, here.next, start,
           here.count, here.type, window, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Win_flush(here.next, window);
  MPI_Rget(fetched->data, here.count, here.type, here.next, start, here.count, here.type, window,
           &request);
  for (int is_done = 0; !is_done;) MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
  EXPECT(request == MPI_REQUEST_NULL);
  EXPECT_HOLDS(fetched, message_to(here.next));
  MPI_Win_unlock(here.next, window);
  free_window(window);
  EXPECT_HOLDS(exposed, message_from(here.previous));
}

TEST(accumulate_requests, .on = INTRA) {
  enum { INTS_IN_BULK = 20000, ROUNDS = 3 };
  int* sums = scratch(INTS_IN_BULK * sizeof(int));
  int* terms = scratch(INTS_IN_BULK * sizeof(int));
  MPI_Win window = create_window(sums, INTS_IN_BULK * sizeof(int), sizeof(int));
  MPI_Win_lock_all(0, window);
  for (int round = 1; round <= ROUNDS; ++round) {
    terms[0] = terms[INTS_IN_BULK - 1] = round;
    MPI_Request requests[2];
    MPI_Raccumulate(terms, INTS_IN_BULK, MPI_INT, here.next, 0, INTS_IN_BULK, MPI_INT, MPI_SUM,
                    window, &requests[0]);
    MPI_Raccumulate(terms, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, MPI_SUM, window, &requests[1]);
    MPI_Status statuses[2];
    MPI_Waitall(2, requests, statuses);
  }
  MPI_Win_flush_local_all(window);
  complete_everywhere(window);
  EXPECT(sums[0] == 1 + 2 + 3 && sums[1] == 0 && sums[INTS_IN_BULK - 1] == 1 + 2 + 3);
  MPI_Win_unlock_all(window);
  free_window(window);
}
