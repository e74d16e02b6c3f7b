// Each rank writes its block and reads its neighbour's. No file pointer moves.
#include "io/files.h"

static void write_at_offset(MPI_File file, MPI_Offset offset, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      MPI_File_write_at(file, offset, data, here.count, here.type, status);
      break;
    case NONBLOCKING:
      MPI_File_iwrite_at(file, offset, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      break;
    case COLLECTIVE:
      MPI_File_write_at_all(file, offset, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_write_at_all_begin(file, offset, data, here.count, here.type);
      MPI_File_write_at_all_end(file, data, status);
  }
}

static void read_at_offset(MPI_File file, MPI_Offset offset, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      MPI_File_read_at(file, offset, data, here.count, here.type, status);
      break;
    case NONBLOCKING:
      MPI_File_iread_at(file, offset, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      break;
    case COLLECTIVE:
      MPI_File_read_at_all(file, offset, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_read_at_all_begin(file, offset, data, here.count, here.type);
      MPI_File_read_at_all_end(file, data, status);
  }
}

TEST(explicit_offsets, .on = INTRA, .with_data = true) {
  MPI_File file = open_scratch_file();
  MPI_Status status;
  write_at_offset(file, block_offset(here.rank), outgoing(contribution())->data, &status);
  EXPECT_ALL_MOVED(status);
  share_writes(file);
  EXPECT_BLOCKS_ON_DISK();

  Buffer* block = incoming();
  read_at_offset(file, block_offset(here.next), block->data, &status);
  EXPECT_ALL_MOVED(status);
  EXPECT_HOLDS(block, contribution_of(here.next));
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_position, file);
  close_file(file);
}
