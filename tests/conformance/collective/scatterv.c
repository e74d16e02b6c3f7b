#include "collective/blocks.h"

TEST(scatterv, .on = ANY, .with_data = true) {
  Blocks all = here.is_root ? filled(uneven_blocks(0), message_to) : (Blocks){0};
  Buffer* own = incoming();
  EITHER(MPI_Scatterv, MPI_Iscatterv, all.data, all.counts, all.displacements, here.type, own->data,
         uneven_count(here.rank), here.type, here.root, here.comm);
  if (here.is_leaf) predict(own, 0, uneven_count(here.rank), message_from(here.root));
  EXPECT_AS_PREDICTED(own);
}
