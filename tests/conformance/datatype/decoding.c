// A type tells how it was made. Its integers, then its addresses, follow the combiner below.
#include "datatype/selections.h"

#define EXPECT_MADE_BY(type, combiner, addresses, ...) \
  expect_made_by(THIS_LINE, type, combiner, addresses, INTS_AND_LENGTH(__VA_ARGS__))

static void expect_made_by(Place place, MPI_Datatype type, int combiner, int addresses,
                           const int* arguments, int length) {
  enum { ROOM = 16 };
  int envelope[4];
  int types = combiner == MPI_COMBINER_STRUCT ? arguments[0] : 1;
  MPI_Type_get_envelope(type, &envelope[0], &envelope[1], &envelope[2], &envelope[3]);
  expect_ints(place, "the envelope", envelope,
              INTS_AND_LENGTH(length - addresses, addresses, types, combiner));

  int integers[ROOM];
  MPI_Aint offsets[ROOM];
  MPI_Datatype parts[ROOM];
  MPI_Type_get_contents(type, envelope[0], envelope[1], envelope[2], integers, offsets, parts);
  for (int i = 0; i < addresses; ++i) integers[length - addresses + i] = (int)offsets[i];
  expect_ints(place, "the contents", integers, arguments, length);
  for (int i = 0; i < types; ++i) expect_true(place, "being made of ints", parts[i] == MPI_INT);
  MPI_Type_free(&type);
}

TEST(decoding, .on = WORLD_ONLY) {
  int counts[3];
  EXPECT_GIVES(MPI_COMBINER_NAMED, MPI_Type_get_envelope, MPI_INT, counts, counts + 1, counts + 2);
  EXPECT_INTS(counts, 0, 0, 0);

  MPI_Datatype type;
  MPI_Type_contiguous(4, MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_CONTIGUOUS, 0, 4);
  MPI_Type_vector(1, 2, 2, MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_VECTOR, 0, 1, 2, 2);
  MPI_Type_create_hvector(3, 2, 40, MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_HVECTOR, 1, 3, 2, 40);
  MPI_Type_indexed(2, INTS(0, 3), INTS(7, 1), MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_INDEXED, 0, 2, 0, 3, 7, 1);
  MPI_Type_create_hindexed(2, INTS(1, 3), AINTS(-8, 16), MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_HINDEXED, 2, 2, 1, 3, -8, 16);
  MPI_Type_create_indexed_block(2, 3, INTS(9, 1), MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_INDEXED_BLOCK, 0, 2, 3, 9, 1);
  MPI_Type_create_struct(2, INTS(1, 2), AINTS(0, 12), (MPI_Datatype[]){MPI_INT, MPI_INT}, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_STRUCT, 2, 2, 1, 2, 0, 12);
  MPI_Type_create_resized(MPI_INT, -4, 24, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_RESIZED, 2, -4, 24);
  MPI_Type_create_subarray(1, INTS(9), INTS(4), INTS(2), MPI_ORDER_C, MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_SUBARRAY, 0, 1, 9, 4, 2, MPI_ORDER_C);
  MPI_Type_create_darray(3, 2, 1, INTS(20), INTS(MPI_DISTRIBUTE_CYCLIC), INTS(4), INTS(3),
                         MPI_ORDER_C, MPI_INT, &type);
  EXPECT_MADE_BY(type, MPI_COMBINER_DARRAY, 0, 3, 2, 1, 20, MPI_DISTRIBUTE_CYCLIC, 4, 3,
                 MPI_ORDER_C);

  // A derived part comes back as a type of its own, even after the original was freed.
  MPI_Datatype part = ints_with_a_hole();
  MPI_Type_dup(part, &type);
  MPI_Type_free(&part);
  EXPECT_GIVES(MPI_COMBINER_DUP, MPI_Type_get_envelope, type, counts, counts + 1, counts + 2);
  MPI_Type_get_contents(type, 0, 0, 1, NULL, NULL, &part);
  MPI_Type_free(&type);
  EXPECT_MADE_BY(part, MPI_COMBINER_VECTOR, 0, 2, 1, 2);
}
