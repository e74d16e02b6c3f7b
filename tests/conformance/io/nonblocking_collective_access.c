// Each rank starts its accesses only once the rank before has started its own, so none may wait.
#include "io/files.h"

static MPI_Request start_in_turn(MPI_File file, bool writes, int block, void* data) {
  const MPI_Offset offset = block_offset(block);
  const bool uses_pointer = here.variant % 2;
  if (uses_pointer) MPI_File_seek(file, offset, MPI_SEEK_SET);
  if (here.rank > 0) MPI_Recv(NULL, 0, MPI_INT, here.previous, 0, here.comm, MPI_STATUS_IGNORE);
  MPI_Request request;
  if (writes && uses_pointer) {
    MPI_File_iwrite_all(file, data, here.count, here.type, &request);
  } else if (writes) {
    MPI_File_iwrite_at_all(file, offset, data, here.count, here.type, &request);
  } else if (uses_pointer) {
    MPI_File_iread_all(file, data, here.count, here.type, &request);
  } else {
    MPI_File_iread_at_all(file, offset, data, here.count, here.type, &request);
  }
  if (here.next > 0) MPI_Send(NULL, 0, MPI_INT, here.next, 0, here.comm);
  EXPECT_GIVES_AS(MPI_Offset, uses_pointer ? block_offset(block + 1) : 0, MPI_File_get_position,
                  file);
  return request;
}

TEST(nonblocking_collective_access, .on = INTRA, .with_data = true) {
  MPI_File file = open_scratch_file();
  MPI_Status status;
  MPI_Request request = start_in_turn(file, true, here.rank, outgoing(contribution())->data);
  MPI_Wait(&request, &status);
  EXPECT_ALL_MOVED(status);
  share_writes(file);
  EXPECT_BLOCKS_ON_DISK();

  Buffer* block = incoming();
  request = start_in_turn(file, false, here.next, block->data);
  MPI_Wait(&request, &status);
  EXPECT_ALL_MOVED(status);
  EXPECT_HOLDS(block, contribution_of(here.next));
  close_file(file);
}
