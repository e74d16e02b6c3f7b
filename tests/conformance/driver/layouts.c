#include "driver/layouts.h"

#include "driver/case.h"
#include "driver/expect.h"

_Static_assert(sizeof(short) == 2 && sizeof(int) == 4 && _Alignof(double) == 8,
               "the layouts are those of a 64-bit Linux");

static MPI_Datatype with_bounds(MPI_Datatype inner, int lower_bound, int extent) {
  MPI_Datatype type;
  MPI_Type_create_resized(inner, lower_bound, extent, &type);
  MPI_Type_free(&inner);
  return type;
}

static MPI_Datatype three_ints(void) {
  MPI_Datatype type;
  MPI_Type_contiguous(3, MPI_INT, &type);
  return type;
}

static MPI_Datatype strided_shorts(void) {
  MPI_Datatype type;
  MPI_Type_vector(3, 5, 7, MPI_SHORT, &type);
  return type;
}

static MPI_Datatype backward_ints(void) {
  MPI_Datatype type;
  MPI_Type_create_hvector(3, 2, -12, MPI_INT, &type);
  return type;
}

static MPI_Datatype shuffled_ints(void) {
  MPI_Datatype type;
  MPI_Type_indexed(4, INTS(2, 0, 1, 4), INTS(9, 5, 1, 3), MPI_INT, &type);
  return type;
}

static MPI_Datatype padded_record(void) {
  MPI_Datatype type;
  MPI_Datatype fields[] = {MPI_CHAR, MPI_DOUBLE, MPI_INT};
  MPI_Type_create_struct(3, INTS(3, 2, 1), AINTS(0, 8, 24), fields, &type);
  return type;
}

static MPI_Datatype strided_records(void) {
  MPI_Datatype type;
  MPI_Datatype record = padded_record();
  MPI_Type_vector(2, 1, 2, record, &type);
  MPI_Type_free(&record);
  return type;
}

static MPI_Datatype ints_below_zero(void) {
  MPI_Datatype type;
  MPI_Type_create_hindexed(2, INTS(3, 2), AINTS(-16, 4), MPI_INT, &type);
  return with_bounds(type, -24, 40);
}

static MPI_Datatype marked_ints(void) {
  MPI_Datatype type;
  MPI_Datatype fields[] = {MPI_LB, MPI_INT, MPI_UB};
  MPI_Type_struct(3, INTS(1, 4, 1), AINTS(-4, 4, 28), fields, &type);
  return type;
}

// Each element reaches into the gap of the next.
static MPI_Datatype interleaved_ints(void) {
  MPI_Datatype type;
  MPI_Type_vector(2, 2, 6, MPI_INT, &type);
  return with_bounds(type, 0, 16);
}

const Layout layouts[] = {
    {"byte", MPI_BYTE, NULL, 0, 1, {{0, 1}}, 1, MPI_BYTE},
    {"int", MPI_INT, NULL, 0, 4, {{0, 4}}, 1, MPI_INT},
    {"double", MPI_DOUBLE, NULL, 0, 8, {{0, 8}}, 1, MPI_DOUBLE},
    {"short_int", MPI_SHORT_INT, NULL, 0, 8, {{0, 2}, {4, 4}}, 2, MPI_DATATYPE_NULL},
    {"contiguous", MPI_DATATYPE_NULL, three_ints, 0, 12, {{0, 12}}, 3, MPI_INT},
    {"vector",
     MPI_DATATYPE_NULL,
     strided_shorts,
     0,
     38,
     {{0, 10}, {14, 10}, {28, 10}},
     15,
     MPI_SHORT},
    {"backward",
     MPI_DATATYPE_NULL,
     backward_ints,
     -24,
     32,
     {{0, 8}, {-12, 8}, {-24, 8}},
     6,
     MPI_INT},
    {"indexed", MPI_DATATYPE_NULL, shuffled_ints, 4, 40, {{36, 8}, {4, 4}, {12, 16}}, 7, MPI_INT},
    {"struct", MPI_DATATYPE_NULL, padded_record, 0, 32, {{0, 3}, {8, 20}}, 6, MPI_DATATYPE_NULL},
    {"nested",
     MPI_DATATYPE_NULL,
     strided_records,
     0,
     96,
     {{0, 3}, {8, 20}, {64, 3}, {72, 20}},
     12,
     MPI_DATATYPE_NULL},
    {"negative_bounds",
     MPI_DATATYPE_NULL,
     ints_below_zero,
     -24,
     40,
     {{-16, 12}, {4, 8}},
     5,
     MPI_INT},
    {"markers", MPI_DATATYPE_NULL, marked_ints, -4, 32, {{4, 16}}, 4, MPI_INT},
    {"interleaved", MPI_DATATYPE_NULL, interleaved_ints, 0, 16, {{0, 8}, {24, 8}}, 4, MPI_INT},
};
const int layout_count = LENGTH(layouts);

int layout_size(const Layout* layout) {
  int size = 0;
  for (const Run* run = layout->runs; run->length; ++run) size += run->length;
  return size;
}

Run layout_span(const Layout* layout) {
  int begin = layout->runs[0].offset;
  int end = begin;
  for (const Run* run = layout->runs; run->length; ++run) {
    if (run->offset < begin) begin = run->offset;
    if (run->offset + run->length > end) end = run->offset + run->length;
  }
  return (Run){begin, end - begin};
}

MPI_Datatype commit_layout(const Layout* layout) {
  if (!layout->construct) return layout->predefined;
  MPI_Datatype type = layout->construct();
  MPI_Type_commit(&type);
  return type;
}

void free_layout(const Layout* layout, MPI_Datatype type) {
  if (layout->construct) MPI_Type_free(&type);
}
