#include "datatype/selections.h"

// Indices lie within this distance of the array's middle.
enum { REACH = 256, ELEMENTS = 2 };

static void expect_bounds(Place place, MPI_Datatype type, Bounds bounds, const int* indices,
                          int length) {
  int size;
  MPI_Type_size(type, &size);
  expect_equal(place, "the size", size, length * INT_BYTES);

  MPI_Aint lower_bound;
  MPI_Aint extent;
  MPI_Type_get_extent(type, &lower_bound, &extent);
  expect_equal(place, "the lower bound", lower_bound, bounds.lower_bound * INT_BYTES);
  expect_equal(place, "the extent", extent, bounds.extent * INT_BYTES);

  int least = indices[0];
  int greatest = indices[0];
  for (int i = 1; i < length; ++i) {
    if (indices[i] < least) least = indices[i];
    if (indices[i] > greatest) greatest = indices[i];
  }
  MPI_Type_get_true_extent(type, &lower_bound, &extent);
  expect_equal(place, "the true lower bound", lower_bound, least * INT_BYTES);
  expect_equal(place, "the true extent", extent, (greatest + 1 - least) * INT_BYTES);
}

static void send_to_self(const void* from, int from_count, MPI_Datatype from_type, void* to,
                         int to_count, MPI_Datatype to_type) {
  MPI_Sendrecv(from, from_count, from_type, 0, 0, to, to_count, to_type, 0, 0, MPI_COMM_SELF,
               MPI_STATUS_IGNORE);
}

void expect_picks(Place place, MPI_Datatype type, Bounds bounds, const int* indices, int length) {
  MPI_Type_commit(&type);
  expect_bounds(place, type, bounds, indices, length);

  int numbered[2 * REACH];
  int scattered[2 * REACH];
  int expected_scatter[2 * REACH];
  for (int i = 0; i < 2 * REACH; ++i) {
    numbered[i] = i - REACH;
    scattered[i] = expected_scatter[i] = UNSET;
  }
  int total = ELEMENTS * length;
  int* expected = scratch(total * sizeof(int));
  for (int i = 0; i < total; ++i) {
    expected[i] = indices[i % length] + i / length * bounds.extent;
    expected_scatter[REACH + expected[i]] = expected[i];
  }

  int* picked = scratch(total * sizeof(int));
  send_to_self(numbered + REACH, ELEMENTS, type, picked, total, MPI_INT);
  expect_ints(place, "the indices sent", picked, expected, total);
  send_to_self(expected, total, MPI_INT, scattered + REACH, ELEMENTS, type);
  expect_ints(place, "the array received into", scattered, expected_scatter, 2 * REACH);

  MPI_Type_free(&type);
  expect_true(place, "type == MPI_DATATYPE_NULL", type == MPI_DATATYPE_NULL);
}

MPI_Datatype ints_with_a_hole(void) {
  MPI_Datatype type;
  MPI_Type_vector(2, 1, 2, MPI_INT, &type);
  return type;
}
