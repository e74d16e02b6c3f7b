// Displacements are addresses, and memory may come and go while an epoch is open.
#include "one_sided/windows.h"

static MPI_Aint address_at_next(const void* own) {
  MPI_Aint address;
  MPI_Get_address(own, &address);
  MPI_Sendrecv_replace(&address, 1, MPI_AINT, here.previous, 0, here.next, 0, here.comm,
                       MPI_STATUS_IGNORE);
  return address;
}

TEST(dynamic_window, .on = INTRA, .with_data = true) {
  MPI_Win window;
  MPI_Win_create_dynamic(MPI_INFO_NULL, here.comm, &window);
  watch_window(window, MPI_WIN_FLAVOR_DYNAMIC);
  MPI_Win_lock_all(0, window);
  for (int round = 0; round < 2; ++round) {
    Buffer* exposed = incoming();
    MPI_Win_attach(window, exposed->memory, (MPI_Aint)exposed->bytes);
    MPI_Put(outgoing(message_to(here.next))->data, here.count, here.type, here.next,
            address_at_next(exposed->data), here.count, here.type, window);
    complete_everywhere(window);
    EXPECT_HOLDS(exposed, message_from(here.previous));
    MPI_Win_detach(window, exposed->memory);
  }
  MPI_Win_unlock_all(window);
  free_window(window);
}

TEST(one_access_to_two_regions, .on = INTRA) {
  int memory[] = {UNSET, UNSET, UNSET};
  MPI_Win window;
  MPI_Win_create_dynamic(MPI_INFO_NULL, here.comm, &window);
  MPI_Win_attach(window, &memory[0], sizeof(int));
  MPI_Win_attach(window, &memory[2], sizeof(int));
  MPI_Datatype ends;
  MPI_Type_vector(2, 1, 2, MPI_INT, &ends);
  MPI_Type_commit(&ends);
  const MPI_Aint address = address_at_next(memory);
  const int values[] = {here.rank, 7};
  MPI_Win_fence(0, window);
  MPI_Put(values, 2, MPI_INT, here.next, address, 1, ends, window);
  MPI_Win_fence(0, window);
  EXPECT_INTS(memory, here.previous, UNSET, 7);
  MPI_Type_free(&ends);
  free_window(window);
}
