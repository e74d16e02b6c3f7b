// Tags, from the least to the greatest allowed, pick messages out of their order.
#include "point_to_point/modes.h"

TEST(tag_selection, .on = RING) {
  int* greatest_tag;
  EXPECT_GIVES(true, MPI_Comm_get_attr, MPI_COMM_WORLD, MPI_TAG_UB, &greatest_tag);
  const int tags[] = {0, 1, 32767 - 1, *greatest_tag};
  MPI_Request sends[LENGTH(tags)];
  for (int i = 0; i < LENGTH(tags); ++i) sends[i] = start_send(to_next(tags[i]), tags[i]);
  for (int i = LENGTH(tags) - 1; i >= 0; --i) EXPECT_TO_RECEIVE(tags[i]);
  for (int i = 0; i < LENGTH(tags); ++i) finish(sends[i]);
}
