#include "io/files.h"

#include <stdio.h>

static void on_file_error(MPI_File* file, int* code, ...) {
  (void)file;
  fail_on_mpi_error(*code);
}

MPI_File open_file(const char* path, int mode) {
  MPI_File file = MPI_FILE_NULL;
  MPI_Errhandler handler;
  EXPECT_ERROR(MPI_SUCCESS, MPI_File_open(here.comm, path, mode, MPI_INFO_NULL, &file));
  MPI_File_create_errhandler(on_file_error, &handler);
  MPI_File_set_errhandler(file, handler);
  MPI_Errhandler_free(&handler);
  return file;
}

MPI_File open_scratch_file(void) {
  return open_file(temporary_path("scratch"),
                   MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE);
}

void close_file(MPI_File file) {
  MPI_Barrier(here.comm);
  MPI_File_close(&file);
  EXPECT(file == MPI_FILE_NULL);
  MPI_Barrier(here.comm);
}

Manner manner(void) { return here.variant % (SPLIT_COLLECTIVE + 1); }

void share_writes(MPI_File file) {
  MPI_File_sync(file);
  MPI_Barrier(here.comm);
  MPI_File_sync(file);
}

MPI_Offset block_offset(int rank) { return rank * (MPI_Offset)payload_bytes(here.count); }

const void* bytes_on_disk(size_t length) {
  Byte* bytes = scratch(length + 1);
  FILE* stream = fopen(temporary_path("scratch"), "rb");
  EXPECT(stream != NULL);
  if (!stream) return bytes;
  EXPECT_EQUAL(fread(bytes, 1, length + 1, stream), length);
  fclose(stream);
  return bytes;
}

void expect_blocks_on_disk(Place place) {
  if (!here.is_root) return;
  const Byte* bytes = bytes_on_disk(block_offset(here.size));
  for (int rank = 0; rank < here.size; ++rank) {
    expect_payload(place, bytes + block_offset(rank), contribution_of(rank));
  }
}
