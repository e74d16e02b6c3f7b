// Each rank writes its block and reads its neighbour's, and its own pointer follows.
#include "io/files.h"

static void write_at_pointer(MPI_File file, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      MPI_File_write(file, data, here.count, here.type, status);
      break;
    case NONBLOCKING:
      MPI_File_iwrite(file, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      break;
    case COLLECTIVE:
      MPI_File_write_all(file, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_write_all_begin(file, data, here.count, here.type);
      MPI_File_write_all_end(file, data, status);
  }
}

static void read_at_pointer(MPI_File file, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      MPI_File_read(file, data, here.count, here.type, status);
      break;
    case NONBLOCKING:
      MPI_File_iread(file, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      break;
    case COLLECTIVE:
      MPI_File_read_all(file, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_read_all_begin(file, data, here.count, here.type);
      MPI_File_read_all_end(file, data, status);
  }
}

TEST(individual_pointers, .on = INTRA, .with_data = true) {
  MPI_File file = open_scratch_file();
  MPI_Status status;
  MPI_File_seek(file, block_offset(here.rank), MPI_SEEK_SET);
  write_at_pointer(file, outgoing(contribution())->data, &status);
  EXPECT_ALL_MOVED(status);
  EXPECT_GIVES_AS(MPI_Offset, block_offset(here.rank + 1), MPI_File_get_position, file);
  share_writes(file);
  EXPECT_BLOCKS_ON_DISK();

  Buffer* block = incoming();
  MPI_File_seek(file, block_offset(here.next - here.size), MPI_SEEK_END);
  read_at_pointer(file, block->data, &status);
  EXPECT_ALL_MOVED(status);
  EXPECT_HOLDS(block, contribution_of(here.next));
  EXPECT_GIVES_AS(MPI_Offset, block_offset(here.next + 1), MPI_File_get_position, file);
  close_file(file);
}
