// Seeded random views, in each representation, against what the datatype calls say about them.
// A filetype of longs must lie in the file as the same type of a narrower integer lies in memory.
#include <assert.h>
#include <endian.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 150, TILES = 3, DISPLACEMENT = 24, HOLE = -1 };

static int pick(unsigned* seed, int choices) { return rand_r(seed) % choices; }

static MPI_Datatype wrap_at_random(unsigned* seed, MPI_Datatype old) {
  MPI_Datatype type;
  const int length = 1 + pick(seed, 3);
  const int gap = pick(seed, 3);
  const int places[] = {gap, 2 * gap + length};
  switch (pick(seed, 7)) {
    case 0:
      MPI_Type_contiguous(length, old, &type);
      break;
    case 1:
      MPI_Type_vector(2, length, length + gap, old, &type);
      break;
    case 2:
      MPI_Type_indexed(2, (int[]){length, 1}, places, old, &type);
      break;
    case 3:
      MPI_Type_create_indexed_block(2, length, places, old, &type);
      break;
    case 4:
      MPI_Type_create_subarray(2, (int[]){3, 5}, (int[]){2, length}, (int[]){1, gap}, MPI_ORDER_C,
                               old, &type);
      break;
    case 5:
      MPI_Type_create_darray(3, gap, 1, (int[]){10}, (int[]){MPI_DISTRIBUTE_CYCLIC}, &length,
                             (int[]){3}, MPI_ORDER_C, old, &type);
      break;
    default:
      MPI_Type_dup(old, &type);
  }
  return type;
}

static MPI_Datatype random_type(unsigned seed, MPI_Datatype basic) {
  MPI_Datatype inner = wrap_at_random(&seed, basic);
  MPI_Datatype type = wrap_at_random(&seed, inner);
  MPI_Type_free(&inner);
  MPI_Type_commit(&type);
  return type;
}

// The representation "short" stores a long in two bytes.
static int long_from_short(void* memory, MPI_Datatype type, int count, void* stored,
                           MPI_Offset position, void* state) {
  (void)type, (void)state;
  for (int i = 0; i < count; ++i) ((long*)memory)[position + i] = ((short*)stored)[i];
  return MPI_SUCCESS;
}

static int long_to_short(void* memory, MPI_Datatype type, int count, void* stored,
                         MPI_Offset position, void* state) {
  (void)type, (void)state;
  for (int i = 0; i < count; ++i) ((short*)stored)[i] = (short)((long*)memory)[position + i];
  return MPI_SUCCESS;
}

static int two_bytes_each(MPI_Datatype type, MPI_Aint* extent, void* state) {
  (void)type, (void)state;
  *extent = 2;
  return MPI_SUCCESS;
}

static long stored_number(const void* image, int index, int width) {
  if (width == 2) return ((const short*)image)[index];
  if (width == 4) return (int)be32toh(((const unsigned*)image)[index]);
  return ((const long*)image)[index];
}

/// Numbers the elements in view from 0, in an array with a slot for each element of the file.
static int* number_slots(unsigned seed, int* slots, int* count) {
  MPI_Datatype type = random_type(seed, MPI_INT);
  MPI_Aint lower, extent;
  int size;
  MPI_Type_get_extent(type, &lower, &extent);
  MPI_Type_size(type, &size);
  *slots = (int)((lower + TILES * extent) / sizeof(int));
  *count = TILES * size / (int)sizeof(int);
  int* numbers = malloc(*count * sizeof(int));
  int* model = malloc(*slots * sizeof(int));
  for (int i = 0; i < *count; ++i) numbers[i] = i;
  for (int i = 0; i < *slots; ++i) model[i] = HOLE;
  MPI_Unpack(numbers, TILES * size, &(int){0}, model, TILES, type, MPI_COMM_SELF);
  MPI_Type_free(&type);
  free(numbers);
  return model;
}

/// Cuts the file inside the element `last`, which must then end both reading and seeking.
static void check_cut_file(MPI_File file, long* values, int count, int last) {
  MPI_Offset byte, end;
  MPI_Status status;
  int found;
  MPI_File_get_byte_offset(file, last, &byte);
  MPI_File_set_size(file, byte + 1);
  MPI_File_seek(file, 0, MPI_SEEK_END);
  MPI_File_get_position(file, &end);
  assert(end == last + 1);
  MPI_File_set_size(file, byte);
  for (int i = 0; i < count; ++i) values[i] = HOLE;
  MPI_File_read_at(file, 0, values, count, MPI_LONG, &status);
  MPI_Get_count(&status, MPI_LONG, &found);
  assert(found == last);
  for (int i = 0; i < count; ++i) assert(values[i] == (i < last ? i : HOLE));
}

static void check_view(MPI_File file, unsigned seed, const char* representation, int width) {
  int slots, count;
  int* model = number_slots(seed, &slots, &count);
  char* image = malloc(slots * width);
  memset(image, HOLE, slots * width);
  MPI_File_set_view(file, DISPLACEMENT, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
  MPI_File_write(file, image, slots * width, MPI_BYTE, MPI_STATUS_IGNORE);

  MPI_Datatype filetype = random_type(seed, MPI_LONG);
  MPI_File_set_view(file, DISPLACEMENT, MPI_LONG, filetype, representation, MPI_INFO_NULL);
  long* values = malloc(count * sizeof(long));
  for (int i = 0; i < count; ++i) values[i] = i;
  const int split = pick(&seed, count);
  MPI_File_write(file, values, split, MPI_LONG, MPI_STATUS_IGNORE);
  MPI_File_write(file, values + split, count - split, MPI_LONG, MPI_STATUS_IGNORE);

  MPI_File_set_view(file, DISPLACEMENT, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
  MPI_File_read(file, image, slots * width, MPI_BYTE, MPI_STATUS_IGNORE);
  for (int i = 0; i < slots; ++i) assert(stored_number(image, i, width) == model[i]);

  MPI_File_set_view(file, DISPLACEMENT, MPI_LONG, filetype, representation, MPI_INFO_NULL);
  check_cut_file(file, values, count, split);
  MPI_Type_free(&filetype);
  free(values);
  free(image);
  free(model);
}

/// Every other int of memory, in more pieces than are packed at a time.
static void check_scattered_memory(MPI_File file) {
  enum { COUNT = 700000 };
  MPI_Datatype every_other;
  MPI_Status status;
  int found;
  MPI_Type_create_resized(MPI_INT, 0, sizeof(int[2]), &every_other);
  MPI_Type_commit(&every_other);
  int* values = malloc(sizeof(int[2 * COUNT]));
  for (int i = 0; i < 2 * COUNT; ++i) values[i] = i;
  MPI_File_write_at(file, 0, values, COUNT - 1, every_other, MPI_STATUS_IGNORE);
  MPI_File_read_at(file, 0, values + 1, COUNT, every_other, &status);
  MPI_Get_count(&status, every_other, &found);
  assert(found == COUNT - 1 && values[2 * COUNT - 1] == 2 * COUNT - 1);
  for (int i = 0; i < 2 * found; ++i) assert(values[i] == i - i % 2);
  MPI_Type_free(&every_other);
  free(values);
}

static void check_faulty_views(MPI_File file) {
  const int displacements[][2] = {{-1, 3}, {3, 0}, {0, 1}};
  MPI_File_set_errhandler(file, MPI_ERRORS_RETURN);
  for (int i = 0; i < 3; ++i) {
    MPI_Datatype type;
    int error_class;
    MPI_Type_create_indexed_block(2, 2, displacements[i], MPI_INT, &type);
    MPI_Type_commit(&type);
    MPI_Error_class(MPI_File_set_view(file, 0, MPI_INT, type, "native", MPI_INFO_NULL),
                    &error_class);
    assert(error_class == MPI_ERR_IO);
    MPI_Type_free(&type);
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_File file;
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  MPI_Register_datarep("short", long_from_short, long_to_short, two_bytes_each, NULL);
  MPI_File_open(MPI_COMM_SELF, argv[1], MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  check_scattered_memory(file);
  for (unsigned seed = 1; seed <= ROUNDS; ++seed) {
    check_view(file, seed, seed % 2 ? "native" : "internal", 8);
    check_view(file, seed, "external32", 4);
    check_view(file, seed, "short", 2);
  }
  check_faulty_views(file);
  MPI_File_close(&file);
  puts("ok");
  return MPI_Finalize();
}
