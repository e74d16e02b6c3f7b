// Ranks write through the shared pointer in their order: by taking turns, or by the ordered calls.
#include "io/files.h"

static void await_turn(void) {
  if (here.rank > 0) MPI_Recv(NULL, 0, MPI_INT, here.previous, 0, here.comm, MPI_STATUS_IGNORE);
}

static void pass_turn(void) {
  if (here.next > 0) MPI_Send(NULL, 0, MPI_INT, here.next, 0, here.comm);
}

static void write_in_order(MPI_File file, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      await_turn();
      MPI_File_write_shared(file, data, here.count, here.type, status);
      pass_turn();
      break;
    case NONBLOCKING:
      await_turn();
      MPI_File_iwrite_shared(file, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      pass_turn();
      break;
    case COLLECTIVE:
      MPI_File_write_ordered(file, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_write_ordered_begin(file, data, here.count, here.type);
      MPI_File_write_ordered_end(file, data, status);
  }
}

static void read_in_order(MPI_File file, void* data, MPI_Status* status) {
  MPI_Request request;
  switch (manner()) {
    case BLOCKING:
      await_turn();
      MPI_File_read_shared(file, data, here.count, here.type, status);
      pass_turn();
      break;
    case NONBLOCKING:
      await_turn();
      MPI_File_iread_shared(file, data, here.count, here.type, &request);
      MPI_Wait(&request, status);
      pass_turn();
      break;
    case COLLECTIVE:
      MPI_File_read_ordered(file, data, here.count, here.type, status);
      break;
    case SPLIT_COLLECTIVE:
      MPI_File_read_ordered_begin(file, data, here.count, here.type);
      MPI_File_read_ordered_end(file, data, status);
  }
}

TEST(shared_pointer, .on = INTRA, .with_data = true) {
  MPI_File file = open_scratch_file();
  MPI_Status status;
  write_in_order(file, outgoing(contribution())->data, &status);
  EXPECT_ALL_MOVED(status);
  share_writes(file);
  EXPECT_BLOCKS_ON_DISK();
  EXPECT_GIVES_AS(MPI_Offset, block_offset(here.size), MPI_File_get_position_shared, file);
  EXPECT_GIVES_AS(MPI_Offset, 0, MPI_File_get_position, file);

  Buffer* block = incoming();
  MPI_Barrier(here.comm);
  MPI_File_seek_shared(file, -block_offset(here.size), MPI_SEEK_CUR);
  read_in_order(file, block->data, &status);
  EXPECT_ALL_MOVED(status);
  EXPECT_HOLDS(block, contribution());
  close_file(file);
}
