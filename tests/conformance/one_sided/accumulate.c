// All ranks accumulate into one place at once. Types that allow no bitwise operation replace.
#include "one_sided/windows.h"

static Payload exclusive_or_of_all(void) {
  size_t length = payload_bytes(here.count);
  Byte* result = scratch(length);
  for (int rank = 0; rank < here.size; ++rank) {
    Payload operand = contribution_of(rank);
    for (size_t i = 0; i < length; ++i) result[i] ^= operand[i];
  }
  return result;
}

TEST(accumulate, .on = INTRA, .with_data = true, .one_basic_type = true) {
  bool is_bitwise = here.layout->made_of != MPI_DOUBLE;
  Buffer* exposed = outgoing(scratch(payload_bytes(here.count)));
  Buffer* operand = outgoing(contribution());
  MPI_Win window = expose(exposed);
  MPI_Win_fence(0, window);
  MPI_Accumulate(operand->data, here.count, here.type, is_bitwise ? here.root : here.next,
                 displacement_of(exposed, 0), here.count, here.type,
                 is_bitwise ? MPI_BXOR : MPI_REPLACE, window);
  MPI_Win_fence(0, window);
  if (!is_bitwise) EXPECT_HOLDS(exposed, contribution_of(here.previous));
  if (is_bitwise && here.is_root) EXPECT_HOLDS(exposed, exclusive_or_of_all());
  free_window(window);
}
