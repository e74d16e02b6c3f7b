#include "collective/blocks.h"

TEST(scatter, .on = ANY, .with_data = true) {
  void* all = here.is_root ? filled(even_blocks(), message_to).data : NULL;
  Buffer* own = incoming();
  EITHER(MPI_Scatter, MPI_Iscatter, all, here.count, here.type, own->data, here.count, here.type,
         here.root, here.comm);
  if (here.is_leaf) EXPECT_HOLDS(own, message_from(here.root));
}
