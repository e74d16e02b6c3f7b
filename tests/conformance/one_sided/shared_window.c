#include "one_sided/windows.h"

typedef struct {
  MPI_Comm comm;
  int rank;
  int size;
} Node;

static Node own_node(void) {
  Node node;
  MPI_Comm_split_type(here.comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node.comm);
  MPI_Comm_rank(node.comm, &node.rank);
  MPI_Comm_size(node.comm, &node.size);
  return node;
}

static int* part_of(MPI_Win window, int rank, int expected_ints) {
  MPI_Aint size;
  int unit;
  int* part;
  MPI_Win_shared_query(window, rank, &size, &unit, &part);
  EXPECT_EQUAL(size, expected_ints * (int)sizeof(int));
  if (size > 0) EXPECT_EQUAL(unit, sizeof(int));
  return part;
}

// Rank r has r ints, so the first has none.
static void store_and_load(MPI_Info hints) {
  Node node = own_node();
  int* own;
  MPI_Win window;
  MPI_Win_allocate_shared(node.rank * sizeof(int), sizeof(int), hints, node.comm, &own, &window);
  watch_window(window, MPI_WIN_FLAVOR_SHARED);
  MPI_Win_lock_all(0, window);
  for (int index = 0; index < node.rank; ++index) own[index] = 100 * node.rank + index;
  MPI_Win_sync(window);
  MPI_Barrier(node.comm);
  MPI_Win_sync(window);
  for (int rank = 1; rank < node.size; ++rank) {
    const int* part = part_of(window, rank, rank);
    EXPECT_EQUAL(part[rank - 1], 101 * rank - 1);
    if (rank == node.rank) EXPECT(part == own);
    if (hints != MPI_INFO_NULL) continue;
    EXPECT(part == part_of(window, MPI_PROC_NULL, 1) + rank * (rank - 1) / 2);
  }
  MPI_Win_unlock_all(window);
  free_window(window);
  MPI_Comm_free(&node.comm);
}

TEST(shared_window, .on = INTRA) { store_and_load(MPI_INFO_NULL); }

TEST(shared_window_with_gaps, .on = INTRA) {
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "alloc_shared_noncontig", "true");
  store_and_load(hints);
  MPI_Info_free(&hints);
}

// Each rank spins until it is its turn. Calls and stores reach the same memory.
TEST(turns_in_shared_memory, .on = WORLD_ONLY) {
  Node node = own_node();
  int* own;
  MPI_Win window;
  MPI_Win_allocate_shared(2 * sizeof(int), sizeof(int), MPI_INFO_NULL, node.comm, &own, &window);
  own[0] = own[1] = 0;
  volatile int* first = part_of(window, 0, 2);
  MPI_Barrier(node.comm);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
  while (first[0] != node.rank) MPI_Win_sync(window);
  const int one = 1;
  int earlier;
  MPI_Fetch_and_op(&one, &earlier, MPI_INT, 0, 1, MPI_SUM, window);
  MPI_Win_flush(0, window);
  EXPECT_EQUAL(earlier, node.rank);
  first[0] = node.rank + 1;
  for (int has_message; first[0] != node.size;) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, node.comm, &has_message, MPI_STATUS_IGNORE);
  }
  MPI_Win_sync(window);
  EXPECT_EQUAL(first[1], node.size);
  MPI_Win_unlock_all(window);
  free_window(window);
  MPI_Comm_free(&node.comm);
}
