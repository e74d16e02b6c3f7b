// The root receives nothing, and the arguments that only the root needs are ignored.
#include "collective/blocks.h"

TEST(scatter_in_place, .on = INTRA, .with_data = true) {
  if (here.is_root) {
    EITHER(MPI_Scatter, MPI_Iscatter, filled(even_blocks(), message_to).data, here.count, here.type,
           MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, here.root, here.comm);
    Blocks uneven = filled(uneven_blocks(0), message_to);
    EITHER(MPI_Scatterv, MPI_Iscatterv, uneven.data, uneven.counts, uneven.displacements, here.type,
           MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, here.root, here.comm);
    return;
  }
  Buffer* own = incoming();
  EITHER(MPI_Scatter, MPI_Iscatter, NULL, 0, MPI_DATATYPE_NULL, own->data, here.count, here.type,
         here.root, here.comm);
  EXPECT_HOLDS(own, message_from(here.root));

  own = incoming();
  EITHER(MPI_Scatterv, MPI_Iscatterv, NULL, NULL, NULL, MPI_DATATYPE_NULL, own->data,
         uneven_count(here.rank), here.type, here.root, here.comm);
  predict(own, 0, uneven_count(here.rank), message_from(here.root));
  EXPECT_AS_PREDICTED(own);
}
