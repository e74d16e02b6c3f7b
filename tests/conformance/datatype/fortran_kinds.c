// Types chosen by precision and range, or by size.
#include "driver/suite.h"

static void expect_kind(Place place, MPI_Datatype type, int size, int combiner,
                        const int* arguments, int length) {
  int envelope[4];
  MPI_Type_get_envelope(type, &envelope[0], &envelope[1], &envelope[2], &envelope[3]);
  expect_ints(place, "the envelope", envelope, INTS_AND_LENGTH(length, 0, 0, combiner));
  int integers[2];
  MPI_Type_get_contents(type, length, 0, 0, integers, NULL, NULL);
  expect_ints(place, "the contents", integers, arguments, length);
  EXPECT_GIVES(size, MPI_Type_size, type);
}

TEST(fortran_kinds, .on = WORLD_ONLY) {
  MPI_Datatype type;
  MPI_Type_create_f90_integer(4, &type);
  expect_kind(THIS_LINE, type, 2, MPI_COMBINER_F90_INTEGER, INTS_AND_LENGTH(4));
  MPI_Type_create_f90_complex(6, 30, &type);
  expect_kind(THIS_LINE, type, 8, MPI_COMBINER_F90_COMPLEX, INTS_AND_LENGTH(6, 30));
  MPI_Type_create_f90_real(12, MPI_UNDEFINED, &type);
  expect_kind(THIS_LINE, type, 8, MPI_COMBINER_F90_REAL, INTS_AND_LENGTH(12, MPI_UNDEFINED));

  double sum = 0;
  MPI_Allreduce(&(double){0.5}, &sum, 1, type, MPI_SUM, here.comm);
  EXPECT(sum == 0.5 * here.size);

  const int classes[] = {MPI_TYPECLASS_INTEGER, MPI_TYPECLASS_REAL, MPI_TYPECLASS_COMPLEX};
  const int sizes[] = {8, 4, 16};
  for (int i = 0; i < LENGTH(classes); ++i) {
    MPI_Type_match_size(classes[i], sizes[i], &type);
    EXPECT_GIVES(sizes[i], MPI_Type_size, type);
  }
}
