// Timing and failures of MPI-IO. Usage: files MODE NAME [NUMBER]. Rank 0 prints the result.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank;
static const char* name;
static int number;

/// Ends the program with the error's text, unless the call succeeded.
static void check(int code) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  printf("rank %d: %s\n", rank, text);
  MPI_Finalize();
  exit(0);
}

static MPI_File open_as(int mode) {
  MPI_File file;
  check(MPI_File_open(MPI_COMM_WORLD, name, mode, MPI_INFO_NULL, &file));
  return file;
}

static MPI_File create(void) { return open_as(MPI_MODE_CREATE | MPI_MODE_RDWR); }

static void write_alone(MPI_File file, void* block) {
  check(MPI_File_write_at(file, rank * number, block, number, MPI_BYTE, MPI_STATUS_IGNORE));
}

static void write_and_read(MPI_File file, void* block) {
  write_alone(file, block);
  check(MPI_File_read_at(file, rank * number, block, number, MPI_BYTE, MPI_STATUS_IGNORE));
}

static void write_while_asleep(MPI_File file, void* block) {
  MPIO_Request request;
  check(MPI_File_iwrite_at(file, rank * number, block, number, MPI_BYTE, &request));
  sleep(1);
  check(MPIO_Wait(&request, MPI_STATUS_IGNORE));
}

static void split_write_while_asleep(MPI_File file, void* block) {
  check(MPI_File_write_at_all_begin(file, rank * number, block, number, MPI_BYTE));
  sleep(1);
  check(MPI_File_write_at_all_end(file, block, MPI_STATUS_IGNORE));
}

static void write_with_latecomer(MPI_File file, void* block) {
  if (rank == 1) sleep(1);
  check(MPI_File_write_at_all(file, rank * number, block, number, MPI_BYTE, MPI_STATUS_IGNORE));
}

static void time_step(void (*step)(MPI_File, void*)) {
  MPI_File file = create();
  void* block = calloc(number, 1);
  const double start = MPI_Wtime();
  step(file, block);
  if (rank == 0) printf("%.9f\n", MPI_Wtime() - start);
  free(block);
  check(MPI_File_close(&file));
}

static void write_ranks_in_order(void) {
  MPI_File file = open_as(MPI_MODE_CREATE | MPI_MODE_WRONLY);
  check(MPI_File_write_ordered(file, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
  check(MPI_File_close(&file));
}

/// Rank 0 spins until the file, its data and the shared pointer show that rank 1 has been there.
static void poll_for_writer(void) {
  MPI_File file;
  if (rank == 1) sleep(1);
  const int mode = rank == 1 ? MPI_MODE_CREATE | MPI_MODE_RDWR : MPI_MODE_RDONLY;
  while (MPI_File_open(MPI_COMM_SELF, name, mode, MPI_INFO_NULL, &file) != MPI_SUCCESS) continue;
  check(MPI_File_close(&file));
  file = create();
  if (rank == 1) {
    sleep(1);
    check(MPI_File_write_shared(file, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
  }
  for (MPI_Offset position = 0; position == 0;) MPI_File_get_position_shared(file, &position);
  for (MPI_Offset size = 0; size == 0;) MPI_File_get_size(file, &size);
  if (rank == 0) printf("%.9f\n", MPI_Wtime());
  check(MPI_File_close(&file));
}

static void create_private_file(void) {
  MPI_Info hints;
  MPI_File file;
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "file_perm", "0600");
  check(MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_CREATE | MPI_MODE_RDWR, hints, &file));
  MPI_Info_free(&hints);
  check(MPI_File_close(&file));
}

static void use_closed_file(void) {
  MPI_File file = create();
  MPI_File stale = file;
  check(MPI_File_close(&file));
  check(MPI_File_sync(stale));
}

static void begin_twice(void) {
  MPI_File file = create();
  check(MPI_File_write_all_begin(file, &rank, 1, MPI_INT));
  check(MPI_File_write_all_begin(file, &rank, 1, MPI_INT));
}

static void close_alone(void) {
  MPI_File file = create();
  if (rank == 0) MPI_File_close(&file);
}

static void set_view(MPI_Offset displacement, MPI_Datatype etype, MPI_Aint extent,
                     const char* representation) {
  MPI_Datatype filetype;
  MPI_Type_create_resized(etype, 0, extent, &filetype);
  MPI_Type_commit(&filetype);
  check(MPI_File_set_view(create(), displacement, etype, filetype, representation, MPI_INFO_NULL));
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  assert(argc >= 3);
  name = argv[2];
  number = argc > 3 ? atoi(argv[3]) : 0;
#define MODE(mode) (strcmp(argv[1], mode) == 0)
  if (MODE("write")) time_step(write_alone);
  if (MODE("write_and_read")) time_step(write_and_read);
  if (MODE("nonblocking")) time_step(write_while_asleep);
  if (MODE("split")) time_step(split_write_while_asleep);
  if (MODE("latecomer")) time_step(write_with_latecomer);
  if (MODE("ordered")) write_ranks_in_order();
  if (MODE("poll")) poll_for_writer();
  if (MODE("private")) create_private_file();
  if (MODE("close_alone")) close_alone();
  if (MODE("stale_handle")) use_closed_file();
  if (MODE("begin_twice")) begin_twice();
  if (MODE("wild_handle")) check(MPI_File_sync((MPI_File)&rank));
  if (MODE("unlike_modes")) open_as(rank == 0 ? MPI_MODE_RDONLY : MPI_MODE_RDWR);
  if (MODE("unlike_etypes")) set_view(0, rank == 0 ? MPI_INT : MPI_DOUBLE, 8, "native");
  if (MODE("unlike_datareps")) set_view(0, MPI_INT, 8, rank == 0 ? "native" : "external32");
  if (MODE("far_view")) set_view(INT64_MAX, MPI_INT, 8, "native");
  if (MODE("still_view")) set_view(0, MPI_INT, 0, "native");
  if (MODE("backward_view")) set_view(0, MPI_INT, -4, "native");
  if (MODE("resize")) check(MPI_File_set_size(create(), number));
  if (MODE("preallocate")) check(MPI_File_preallocate(create(), number));
  if (MODE("write_far"))
    check(MPI_File_write_at(create(), number, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
  if (MODE("one_bad_offset")) {
    check(MPI_File_write_at_all(create(), -rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
  }
  if (MODE("far_offset")) {
    check(MPI_File_write_at(create(), INT64_MAX, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
  }
  return MPI_Finalize();
}
