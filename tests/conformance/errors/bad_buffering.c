#include "driver/suite.h"

TEST(bad_buffering, .errors_return = true) {
  enum { ROOM = MPI_BSEND_OVERHEAD + 64, TOO_MUCH = 100000 };
  void* data = scratch(TOO_MUCH);
  void* room = scratch(ROOM);
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Bsend(data, TOO_MUCH, MPI_BYTE, here.next, 0, here.comm));
  EXPECT_ERROR(MPI_SUCCESS, MPI_Buffer_attach(room, ROOM));
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Buffer_attach(data, TOO_MUCH));
  EXPECT_ERROR(MPI_ERR_BUFFER, MPI_Bsend(data, TOO_MUCH, MPI_BYTE, here.next, 0, here.comm));
  EXPECT_GIVES(ROOM, MPI_Buffer_detach, &room);
}
